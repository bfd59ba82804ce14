module patterns;

public interface IPattern {
    /// Whether there is ink at a point. The pattern repeats at each whole number.
    static bool isInked(float2 point);
}

public struct Checks : IPattern {
    public static bool isInked(float2 point) { return (frac(point.x) < 0.5) != (frac(point.y) < 0.5); }
}

public struct Dots : IPattern {
    public static bool isInked(float2 point) { return length(frac(point) - 0.5) < 0.3; }
}
