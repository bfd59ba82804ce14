void countDown(int left)
{
    while (left = left - 1) {} //~ error 30057
    for (; (left) = (left - 1);) {} //~ error 30057
}
