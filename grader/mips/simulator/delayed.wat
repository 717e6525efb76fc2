;; Delayed branching. These macros replace those of core.wat, in a core of its own, so that no other run pays
;; for them.

;; As in MARS, a branch in a delay slot puts the first one off once more, and its own target is lost.
(macro (jump target)
  (unless (state DELAY) (set (state DELAYED_TARGET) target))
  (set (state DELAY) 2))
(macro (link register) (set register (i32.add (local.get $here) 8)))
(macro (step_on) (jump_at_once (i32.add (local.get $here) 4)))
(macro (arrive)
  (local.set $here (local.get $next))
  (when (state DELAY)
    (add_to DELAY -1)
    (unless (state DELAY) (local.set $here (state DELAYED_TARGET)))))
