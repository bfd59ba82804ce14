// A copy keeps its value, wherever its source lives and however that is changed.
//@ targets spirv wgsl glsl hlsl metal cpp
//@ input accounts: i32 10 1 20 2 30 3 40 4
//@ input turns: i32 2
//@ expect seen: i32 10 12 20 24 30 36 40 40 48 5 7 6 8
struct Account
{
    int balance;
    int rate;

    [mutating] void accrue(int years) { for (int year = 0; year < years; year++) balance += rate; }
    int worth() { if (balance < 0) return 0; return balance; }
}

RWStructuredBuffer<Account> accounts;
StructuredBuffer<int> turns;
RWStructuredBuffer<int> seen;
static Account kept = { 5, 1 };
groupshared Account common;

void accrueTwice(inout Account account) { for (int i = 0; i < 2; i++) account.accrue(1); }
void replace(out Account account, int balance) { for (int i = 0; i < turns[0]; i++) account = { balance, 0 }; }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    Account first = accounts[0], second = accounts[1], third = accounts[2], fourth = accounts[3];
    accounts[0].accrue(turns[0]);
    seen[0] = first.worth();
    seen[1] = accounts[0].worth();
    accrueTwice(accounts[1]);
    seen[2] = second.worth();
    seen[3] = accounts[1].balance;
    replace(accounts[2], 36);
    seen[4] = third.worth();
    seen[5] = accounts[2].balance;

    fourth = accounts[3];
    for (int turn = 0; turn < turns[0]; turn++)
    {
        seen[6 + turn] = fourth.worth();
        accounts[3].accrue(1);
    }
    seen[8] = accounts[3].balance;

    common = { 6, 1 };
    Account old = kept, former = common;
    kept.accrue(turns[0]);
    common.accrue(turns[0]);
    seen[9] = old.worth();
    seen[10] = kept.worth();
    seen[11] = former.worth();
    seen[12] = common.worth();
}
