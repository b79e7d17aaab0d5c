"""The named techniques. The same functions grade boards, thin them and explain them."""
