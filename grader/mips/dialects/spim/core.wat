;; The macros for SPIM's instructions. Those with the name of one in the simulator's core.wat replace it.

(macro (may_divide left right)
  (i32.and (i32.ne right 0) (i32.or (i32.ne left 0x80000000) (i32.ne right -1))))
(macro (likely test target)
  (if test (then (jump target)) (else (jump_at_once (i32.add (local.get $here) 8)))))

(macro (upper_word base offset) (i32.add (i32.add base offset) 4))
(macro (upper_half bits) (i32.wrap_i64 (i64.shr_u bits (i64.const 32))))
(macro (pair lower upper) (i64.or (unsigned lower) (i64.shl (unsigned upper) (i64.const 32))))

;; Floats are as on x86: a new NaN is negative, and what does not fit in a word becomes the smallest one.

(macro (single value)
  (select (local.tee $single value) (f32.const -nan) (f32.eq (local.get $single) (local.get $single))))
(macro (double value)
  (select (local.tee $double value) (f64.const -nan) (f64.eq (local.get $double) (local.get $double))))
(macro (rounded way value)
  (select
    (i32.trunc_sat_f64_s (local.tee $double (way value)))
    0x80000000
    (f64.lt (local.get $double) (f64.const 0x80000000))))

;; A condition has a bit each for unordered, equal and less, and a fourth that makes a NaN a fault.
(macro (holds condition left right)
  (block (result i32)
    (local.set $word (i32.or (f64.ne left left) (f64.ne right right)))
    (when (i32.and (local.get $word) (i32.shr_u condition 3)) (stop UNORDERED))
    (increase $word (i32.or (i32.shl (f64.eq left right) 1) (i32.shl (f64.lt left right) 2)))
    (i32.ne (i32.and (local.get $word) condition) 0)))
