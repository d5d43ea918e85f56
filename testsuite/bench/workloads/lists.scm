; Exercises the interpreter: recursion, lists, closures, symbols and the collector.
(define (numbers count seed)
  (if (= count 0)
      '()
      (cons seed (numbers (- count 1) (modulo (+ (* seed 75) 74) 65537)))))

(define (insert item sorted)
  (if (or (null? sorted) (< item (car sorted)))
      (cons item sorted)
      (cons (car sorted) (insert item (cdr sorted)))))

(define (sort items)
  (if (null? items) '() (insert (car items) (sort (cdr items)))))

(define (tally key counts)
  (let ((entry (assq key counts)))
    (if entry
        (begin (set-cdr! entry (+ (cdr entry) 1)) counts)
        (cons (cons key 1) counts))))

(define (name-of n)
  (string->symbol (string-append "ends-in-" (number->string (modulo n 10)))))

(define sorted (sort (numbers 120 1)))
(define counts '())
(for-each (lambda (key) (set! counts (tally key counts))) (map name-of sorted))
(display (list sorted counts))
