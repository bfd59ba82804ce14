AppendStructuredBuffer<int> produced;
ConsumeStructuredBuffer<int> pending;

void overwrite() { produced[1] = 2; } //~ error 30013
int peek() { return pending[0]; } //~ error 30013
