import lib.vault;
int peek(Vault vault) { return vault.secret + vault.shown; } //~ error 30600
