module vault;
public struct Vault { int secret; public int shown; }
