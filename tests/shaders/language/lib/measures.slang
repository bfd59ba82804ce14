module measures;

public extension int { public int size() { return 4; } }
