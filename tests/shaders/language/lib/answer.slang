static const int answer = 42;
