;; The interpreter's loop, and the macros that instructions.txt is written with.
;;
;; It is WebAssembly's text format, with what expansion.py adds: macros, `set`, bare numbers, and the names in
;; capitals from core_map.py. It knows nothing of MARS's memory map, files or console. It stops for those, before
;; the instruction has changed anything, and Python either clears the way or carries the instruction out.

(macro (when test ...) (if test (then ...)))
(macro (unless test ...) (if (i32.eqz test) (then ...)))
(macro (increase variable amount) (local.set variable (i32.add (local.get variable) amount)))
(macro (state name) (i32.load name))
(macro (add_to name amount) (set (state name) (i32.add (state name) amount)))
(macro (field base name) (i32.load (i32.add (local.get base) name)))
(macro (stop reason) (set (state REASON) reason) (br $stopped))

;; Integers

(macro (wide word) (i64.extend_i32_s word))
(macro (unsigned word) (i64.extend_i32_u word))
(macro (complement word) (i32.xor word -1))
(macro (checked sum)
  (block (result i32)
    (local.set $wide sum)
    (when (i64.ne (local.get $wide) (i64.extend32_s (local.get $wide))) (stop OVERFLOW))
    (i32.wrap_i64 (local.get $wide))))

(macro (hi) (state HI))
(macro (lo) (state LO))
(macro (product left right) (i64.mul (wide left) (wide right)))
(macro (unsigned_product left right) (i64.mul (unsigned left) (unsigned right)))
(macro (hi_lo) (i64.or (i64.shl (unsigned (hi)) (i64.const 32)) (unsigned (lo))))
(macro (set_hi_lo value)
  (local.set $wide value)
  (set (hi) (i32.wrap_i64 (i64.shr_u (local.get $wide) (i64.const 32))))
  (set (lo) (i32.wrap_i64 (local.get $wide))))
;; In 64 bits, where the smallest word can be divided by -1.
(macro (divide left right)
  (local.set $wide (i64.div_s left right))
  (set (hi) (i32.wrap_i64 (i64.sub left (i64.mul (local.get $wide) right))))
  (set (lo) (i32.wrap_i64 (local.get $wide))))

;; Jumps

(macro (ra) (state RA))
(macro (jump_at_once target) (local.set $next target) (br $jumped))
;; delayed.wat replaces these four.
(macro (jump target) (jump_at_once target))
(macro (link register) (set register (i32.add (local.get $here) 4)))
(macro (step_on) (retire) (increase $here 4) (increase $slot SLOT_BYTES) (br $step))
(macro (arrive) (local.set $here (local.get $next)))

;; Floats. Java stores every NaN as the same bits.

(macro (single value)
  (select (local.tee $single value) (f32.const nan) (f32.eq (local.get $single) (local.get $single))))
(macro (double value)
  (select (local.tee $double value) (f64.const nan) (f64.eq (local.get $double) (local.get $double))))
;; What does not fit becomes the largest word, even if it is negative or no number.
(macro (rounded way value)
  (select
    (i32.trunc_sat_f64_s (way (local.tee $double value)))
    0x7fffffff
    (f64.ge (local.get $double) (f64.const -0x80000000))))

;; Memory. `readable` and `writable` give the place in the core's own memory that holds an address.

(macro (locate address size reason)
  (set (state ADDRESS) (local.tee $address address))
  (local.set $page (i32.add PAGE_TABLE (i32.mul (i32.shr_u (local.get $address) 12) PAGE_ENTRY_BYTES)))
  (when
    (i32.or
      (i32.ge_u (i32.sub (local.get $address) (field $page WINDOW_START)) (field $page WINDOW_BYTES))
      (i32.and (local.get $address) (i32.sub size 1)))
    (set (state SIZE) size)
    (stop reason))
  (set (state PLACE) (local.tee $place (i32.add (local.get $address) (field $page DISTANCE)))))

(macro (readable address size) (block (result i32) (locate address size LOAD) (local.get $place)))
(macro (writable address size)
  (block (result i32) (locate address size STORE) (note_store 0) (local.get $place)))

(macro (word_of byte offset) (i32.add (i32.and byte -4) offset))
(macro (stored_by place offset) (i32.load (i32.add (word_of place offset) TO_SHADOW)))
(macro (note_store offset)
  (unless (stored_by (local.get $place) offset)
    (set (i32.load (state STORES_END)) (word_of (local.get $address) offset))
    (set (i32.load (i32.add (state STORES_END) 4)) (word_of (local.get $place) offset))
    (add_to STORES_END 8))
  (set (stored_by (local.get $place) offset) (i32.add (local.get $here) IS_SET)))

;; lwl, lwr, swl and swr go byte by byte from their address to the edge of its word, so a fault names that
;; byte. MARS counts with Java's remainder, which is negative in kernel space, so it moves the wrong bytes there.

(macro (leftwards)
  (local.set $bytes (i32.add (i32.rem_s (local.get $cursor) 4) 1))
  (local.set $shift 24)
  (local.set $direction -1))
(macro (rightwards)
  (local.set $bytes (i32.sub 4 (i32.rem_s (local.get $cursor) 4)))
  (local.set $shift 0)
  (local.set $direction 1))
(macro (for_each_byte address way ...)
  (local.set $cursor address)
  way
  (loop $byte
    (when (i32.gt_s (local.get $bytes) 0)
      ...
      (increase $cursor (local.get $direction))
      (increase $shift (i32.mul (local.get $direction) 8))
      (increase $bytes -1)
      (br $byte))))

(macro (with_bytes old address way)
  (block (result i32)
    (local.set $word old)
    (for_each_byte address way
      (local.set $word
        (i32.or
          (i32.and (local.get $word) (complement (i32.shl 0xff (local.get $shift))))
          (i32.shl (i32.load8_u (readable (local.get $cursor) 1)) (local.get $shift)))))
    (local.get $word)))
(macro (store_bytes value address way)
  (for_each_byte address way
    (i32.store8 (writable (local.get $cursor) 1) (i32.shr_u value (local.get $shift)))))

;; Syscalls are Python's. But a program may ask for thousands of blocks or of single bytes, so offers.py lays out
;; some of each beforehand. Whatever does not quite match an offer stops for Python.

(macro (expect test) (unless test (stop SYSCALL)))
(macro (take_block size)
  (expect (i32.eqz (i32.and size 3)))
  (expect (i32.lt_u size (i32.sub (state OFFERED_HEAP_END) (state OFFERED_HEAP))))
  (set (state V0) (state OFFERED_HEAP))
  (add_to OFFERED_HEAP size))
(macro (take_byte buffer)
  (locate buffer 1 SYSCALL)
  (note_store 0)
  (i32.store8 (local.get $place) (i32.load8_u (i32.add OFFERED_BYTES (state BYTES_TAKEN))))
  (add_to BYTES_TAKEN 1)
  (set (state V0) 1))
(macro (take_read descriptor buffer size)
  (expect (i32.and (i32.eq descriptor (state OFFERED_FILE)) (i32.eq size (state OFFERED_SIZE))))
  (if (i32.lt_u (state BYTES_TAKEN) (state BYTES_OFFERED))
    (then (take_byte buffer))
    (else (expect (state GIVES_NOTHING)) (set (state V0) (state RESULT_FOR_NOTHING)))))
(macro (take_offer)
  (local.set $word (state V0))
  (if (i32.eq (local.get $word) SBRK)
    (then (take_block (state A0)))
    (else (expect (i32.eq (local.get $word) READ)) (take_read (state A0) (state A1) (state A2))))
  (set (state ADDRESS) (local.get $word)))

;; The loop

;; A rotation makes an unaligned address too large, so one test covers both.
(macro (words_from start) (i32.rotr (i32.sub (local.get $here) start) 2))
(macro (find_slot)
  (local.set $index (words_from 0))
  (when (i32.ge_u (local.get $index) TEXT_WORDS)
    (br_if $stopped (i32.ge_u (words_from KERNEL_TEXT_START) KERNEL_TEXT_WORDS))
    (local.set $index (i32.add (words_from KERNEL_TEXT_START) FIRST_KERNEL_INDEX)))
  (local.set $slot (i32.add SLOTS (i32.mul (local.get $index) SLOT_BYTES))))

(macro (operand offset) (i32.load16_u (i32.add (local.get $slot) offset)))
(macro (number) (field $slot NUMBER))

(macro (record_step)
  (set (field $record 0) (local.get $here))
  (set (field $record 4) (i32.load (operand FIRST_OPERAND)))
  (set (field $record 8) (state ADDRESS))
  (set (field $record 12) (word_of (stored_by (state PLACE) 0) 0))
  (increase $record STEP_BYTES))

(macro (retire)
  (set (field $slot TIMES_RUN) (i32.add (field $slot TIMES_RUN) 1))
  (when (local.get $record) (record_step))
  (set (state LAST) (local.get $here))
  (increase $left -1))

(module
  (memory (export "memory") MEMORY_SIZE)

  ;; Runs until LEFT instructions have run, or it is at no instruction, or it has another REASON.
  (func (export "run")
    (local $here i32) (local $next i32) (local $left i32) (local $index i32) (local $slot i32)
    (local $record i32) (local $address i32) (local $page i32) (local $place i32)
    (local $cursor i32) (local $bytes i32) (local $shift i32) (local $direction i32) (local $word i32)
    (local $wide i64) (local $single f32) (local $double f64)

    (local.set $here (state HERE))
    (local.set $left (state LEFT))
    (local.set $record (state RECORD_END))
    (set (state REASON) PAUSE)

    (block $stopped
      ;; Python has carried out the instruction at HERE, which is yet to be counted.
      (when (local.tee $next (state RESUME_AT))
        (set (state RESUME_AT) 0)
        (increase $next (i32.sub 0 IS_SET))
        (find_slot)
        (retire)
        (arrive))
      (loop $arrived
        (find_slot)
        (block $jumped
          (loop $step
            (br_if $stopped (i32.eqz (local.get $left)))
            (dispatch (operand OPERATION))
            (step_on)))
        (retire)
        (arrive)
        (br $arrived)))

    (set (state HERE) (local.get $here))
    (set (state LEFT) (local.get $left))
    (set (state RECORD_END) (local.get $record))))
