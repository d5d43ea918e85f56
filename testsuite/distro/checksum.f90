! Fortran's bit intrinsics and narrow integers, in loops and through joins.
module checksums
  implicit none
contains
  integer(8) function folded(bytes)
    integer(1), intent(in) :: bytes(:)
    integer(4) :: total, i
    total = 0
    do i = 1, size(bytes)
      total = ieor(total, iand(int(bytes(i), 4), 255))
      if (btest(total, 2)) total = ishft(total, -1)
    end do
    folded = total
  end function

  integer(4) function shuffled(word)
    integer(4), intent(in) :: word
    shuffled = ishftc(word, 5, 16)
    call mvbits(word, 3, 7, shuffled, 20)
    shuffled = ior(iand(shuffled, not(65280)), ishft(ibits(word, 16, 8), 8))
  end function
end module

program main
  use checksums
  implicit none
  integer(1), volatile :: bytes(64)
  integer(4) :: i
  bytes = [(int(mod(i * 37, 256) - 128, 1), i = 1, 64)]
  do i = 1, 64, 7
    print *, folded(bytes(:i)), shuffled(bytes(i) * 16777213)
  end do
end program
