import lib.vault;
int peek(Vault vault) { return vault.secret + vault.shown; } //~ error 30600
Vault forge() { return { 1, 2 }; } //~ error 30513
struct Safe : Vault {}; //~ error 30831
