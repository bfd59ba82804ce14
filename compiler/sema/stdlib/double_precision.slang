// Exponentials, logarithms and angles for `double`, which no GPU has instructions for.
//
// Each reduces its argument to a short range and sums a Taylor series there. Steps that must be exact multiply only
// numbers short enough for the product to fit, since a GPU's `fma` need not be fused; and they are `precise`, since
// a driver would otherwise cancel the terms that carry the rounding errors.

static const double __PI = 3.14159265358979323846l;
static const double __LN_2 = 0.69314718055994530942l;
static const double __LOG2_E = 1.44269504088896340736l;

// The first 32 bits of `__LN_2`, and the rest.
static const double __LN_2_HIGH = 0.6931471803691238l;
static const double __LN_2_LOW = 1.9082149292705877e-10l;

double __infinity() { return bit_cast<double>(uint2(0, 0x7ff00000)); }
double __notANumber() { return bit_cast<double>(uint2(0, 0x7ff80000)); }

// Keeps the first 26 bits, so that the product of two such numbers is exact.
double __leadingBits(double x) { return bit_cast<double>(bit_cast<uint2>(x) & uint2(0xf8000000, 0xffffffff)); }

int __nearestInt(double x) { return int(x + (x < 0.0l ? -0.5l : 0.5l)); }

double __powerOfTwo(int exponent) { return bit_cast<double>(uint2(0, uint(exponent + 1023) << 20)); }

// In two steps, since the exponent may be past what one `double` holds.
double __timesPowerOfTwo(double x, int exponent)
{
    precise double partial = x * __powerOfTwo(exponent >> 1);
    return partial * __powerOfTwo(exponent - (exponent >> 1));
}

// Splits a finite number other than zero into a power of two, and a fraction from 0.5 up to 1.
double __splitExponent(double x, out int exponent)
{
    let isSubnormal = abs(x) < __powerOfTwo(-1022);
    let bits = bit_cast<uint2>(isSubnormal ? x * __powerOfTwo(54) : x);
    exponent = int(bits.y >> 20 & 0x7ff) - (isSubnormal ? 1022 + 54 : 1022);
    return bit_cast<double>(uint2(bits.x, bits.y & 0x800fffff | 0x3fe00000));
}

double __sqrt(double x)
{
    if (!(x > 0.0l && x < __infinity()))
        return x < 0.0l ? __notANumber() : x;
    int exponent;
    let fraction = __splitExponent(x, exponent);
    let reduced = fraction * double(1 + (exponent & 1));
    // Each of Newton's steps doubles the correct bits.
    double root = double(sqrt(float(reduced)));
    [ForceUnroll] for (int i = 0; i < 2; i++)
        root += 0.5l * (reduced - root * root) / root;
    return root * __powerOfTwo(exponent >> 1);
}

// `exp(x) - 1`, for `x` within half of `__LN_2`.
double __expSeries(double x)
{
    double sum = 1.0l;
    [ForceUnroll] for (int n = 13; n > 1; n--)
        sum = 1.0l + sum * x * (1.0l / n);
    return sum * x;
}

// `exp(high + low)`, without rounding the sum.
double __expOfSum(double high, double low)
{
    let x = high + low;
    if (!(abs(x) < 750.0l))
        return x < 0.0l ? 0.0l : x * __infinity();
    let twos = __nearestInt(x * __LOG2_E);
    precise double reduced = (high - twos * __LN_2_HIGH) + (low - twos * __LN_2_LOW);
    return __timesPowerOfTwo(1.0l + __expSeries(reduced), twos);
}

double __exp(double x) { return __expOfSum(x, 0.0l); }

double __expMinusOne(double x) { return abs(x) < 0.5l * __LN_2 ? __expSeries(x) : __exp(x) - 1.0l; }

double __exp2(double x)
{
    if (!(abs(x) < 1080.0l))
        return x < 0.0l ? 0.0l : x * __infinity();
    let twos = __nearestInt(x);
    return __timesPowerOfTwo(1.0l + __expSeries((x - twos) * __LN_2), twos);
}

// `z/3 + z^2/5 + …`, which both `atanh(x) / x` and `atan(x) / x` have after their 1.
double __oddSeries<let terms : int>(double z)
{
    double sum = 0.0l;
    [ForceUnroll] for (int n = terms; n > 0; n--)
        sum = (sum + 1.0l / (2 * n + 1)) * z;
    return sum;
}

// The logarithm of a finite, positive number, as a result of 26 bits and the `rest`.
double __logInParts(double x, out double rest)
{
    int twos;
    double m = __splitExponent(x, twos);
    if (m < 0.70710678l)
    {
        m *= 2.0l;
        twos--;
    }
    // `log(m)` is `2 atanh(s)`.
    precise double s = (m - 1.0l) / (m + 1.0l);
    let sHigh = __leadingBits(s);
    let divisorHigh = __leadingBits(m + 1.0l);
    let divisorLow = m - (divisorHigh - 1.0l);
    let sLow = (((m - 1.0l) - sHigh * divisorHigh) - sHigh * divisorLow) / (m + 1.0l);
    let small = twos * __LN_2_LOW + 2.0l * (sLow + s * __oddSeries<11>(s * s));
    let leading = __leadingBits(twos * __LN_2_HIGH + 2.0l * sHigh + small);
    rest = ((twos * __LN_2_HIGH - leading) + 2.0l * sHigh) + small;
    return leading;
}

double __log(double x)
{
    if (!(x > 0.0l && x < __infinity()))
        return x == 0.0l ? -__infinity() : x < 0.0l ? __notANumber() : x;
    double rest;
    let leading = __logInParts(x, rest);
    return leading + rest;
}

// The exponent is taken out first, so that a power of two gives a whole number.
double __log2(double x)
{
    if (!(x > 0.0l && x < __infinity()))
        return __log(x);
    int twos;
    let m = __splitExponent(x, twos);
    let isLow = m < 0.70710678l;
    return (twos - int(isLow)) + __log(isLow ? 2.0l * m : m) * __LOG2_E;
}

double __logOfOnePlus(double x)
{
    if (!(abs(x) < 0.29l))
        return __log(1.0l + x);
    let s = x / (2.0l + x);
    return 2.0l * (s + s * __oddSeries<11>(s * s));
}

double __pow(double x, double y)
{
    if (y == 0.0l || x == 1.0l)
        return 1.0l;
    if (x < 0.0l && trunc(y) != y)
        return __notANumber();
    let factor = x < 0.0l && trunc(0.5l * y) != 0.5l * y ? -1.0l : 1.0l;
    let base = abs(x);
    if (isnan(x) || isnan(y))
        return x + y;
    if (base == 0.0l || base == __infinity() || abs(y) > 1e300l)
        return factor * (base == 1.0l ? 1.0l : (base < 1.0l) == (y > 0.0l) ? 0.0l : __infinity());
    // An error in `y log(x)` is the relative error of the result, so that product needs more bits than a `double` has.
    double rest;
    let leading = __logInParts(base, rest);
    let yHigh = __leadingBits(y);
    precise double low = (y - yHigh) * leading + y * rest;
    return factor * __expOfSum(yHigh * leading, low);
}

double __sinh(double x)
{
    if (abs(x) > 40.0l)
    {
        // Past 709, `exp` overflows before the result does.
        precise double root = __exp(0.5l * abs(x));
        return (copysign(0.5l, x) * root) * root;
    }
    let u = __expMinusOne(abs(x));
    return copysign(0.5l * (u + u / (u + 1.0l)), x);
}

double __cosh(double x)
{
    let e = __exp(abs(x));
    return abs(x) > 40.0l ? __sinh(abs(x)) : 0.5l * (e + 1.0l / e);
}

double __tanh(double x)
{
    let u = __expMinusOne(2.0l * abs(x));
    return copysign(abs(x) > 40.0l ? 1.0l : u / (u + 2.0l), x);
}

double __asinh(double x)
{
    if (abs(x) > 1e9l)
        return copysign(__log(abs(x)) + __LN_2, x);
    return copysign(__logOfOnePlus(abs(x) + x * x / (1.0l + sqrt(1.0l + x * x))), x);
}

double __acosh(double x)
{
    if (x > 1e9l)
        return __log(x) + __LN_2;
    let t = x - 1.0l;
    return t < 0.0l ? __notANumber() : __logOfOnePlus(t + sqrt(t * (t + 2.0l)));
}

double __atanh(double x) { return copysign(0.5l * __logOfOnePlus(2.0l * abs(x) / (1.0l - abs(x))), x); }

// `2 / pi` in base `2^24`, as far as the largest `double` needs.
static const int __TWO_OVER_PI[50] = {
    0xa2f983, 0x6e4e44, 0x1529fc, 0x2757d1, 0xf534dd, 0xc0db62, 0x95993c, 0x439041, 0xfe5163, 0xabdebb,
    0xc561b7, 0x246e3a, 0x424dd2, 0xe00649, 0x2eea09, 0xd1921c, 0xfe1deb, 0x1cb129, 0xa73ee8, 0x8235f5,
    0x2ebb44, 0x84e99c, 0x7026b4, 0x5f7e41, 0x3991d6, 0x398353, 0x39f49c, 0x845f8b, 0xbdf928, 0x3b1ff8,
    0x97ffde, 0x05980f, 0xef2f11, 0x8b5a0a, 0x6d1f6d, 0x367ecf, 0x27cb09, 0xb74f46, 0x3f669e, 0x5fea2d,
    0x7527ba, 0xc7ebe5, 0xf17b3d, 0x0739f7, 0x8a5292, 0xea6bfb, 0x5fb11f, 0x8d5d08, 0x560330, 0x46fc7b,
};

// Payne and Hanek's reduction: a long multiplication by `2 / pi` that skips the digits of whole turns.
double __reduceLargeAngle(double x, out int quarters)
{
    let radix = 16777216.0l;
    int exponent;
    __splitExponent(x, exponent);
    let place = (exponent - 1) / 24;
    precise double rest = __timesPowerOfTwo(x, -24 * place);
    double digits[4];
    [ForceUnroll] for (int i = 0; i < 4; i++)
    {
        digits[i] = double(int(rest));
        rest = (rest - digits[i]) * radix;
    }
    // Digits may be negative, so that a product just short of a whole number loses nothing to cancellation.
    double fraction = 0.0l, carry = 0.0l;
    quarters = 0;
    for (int column = place + 7; column >= place; column--)
    {
        double sum = carry;
        [ForceUnroll] for (int i = 0; i < 4; i++)
            sum += column > i ? digits[i] * __TWO_OVER_PI[max(column - i - 1, 0)] : 0.0l;
        // Rounded by a sum, since lavapipe can truncate a `double` only up to `2^24`.
        carry = (sum / radix + 6755399441055744.0l) - 6755399441055744.0l;
        let digit = sum - carry * radix;
        if (column > place)
            fraction = (fraction + digit) / radix;
        else
            quarters = int(digit);
    }
    return fraction * (0.5l * __PI);
}

// What is left of `x` after the nearest count of quarter turns. Only that count's last two bits are right.
double __reduceAngle(double x, out int quarters)
{
    quarters = 0;
    if (!(abs(x) < __infinity()))
        return __notANumber();
    if (abs(x) > 1e6l)
        return __reduceLargeAngle(x, quarters);
    quarters = __nearestInt(x * (2.0l / __PI));
    // A quarter turn in three parts, of which the first two have 33 bits.
    precise double rest = x - quarters * 1.5707963267341256l;
    rest -= quarters * 6.077100506303966e-11l;
    return rest - quarters * 2.0222662487959506e-21l;
}

// The sine of `x` and that many quarter turns, for `x` within an eighth of a turn.
double __sineSeries(double x, int quarters)
{
    let isCosine = (quarters & 1) != 0;
    double sum = 1.0l;
    [ForceUnroll] for (int n = 16; n > 0; n -= 2)
        sum = 1.0l - sum * (x * x) * (isCosine ? 1.0l / (n * (n - 1)) : 1.0l / (n * (n + 1)));
    let magnitude = isCosine ? sum : sum * x;
    return (quarters & 2) == 0 ? magnitude : -magnitude;
}

double __sin(double x)
{
    int quarters;
    let rest = __reduceAngle(x, quarters);
    return __sineSeries(rest, quarters);
}

double __cos(double x)
{
    int quarters;
    let rest = __reduceAngle(x, quarters);
    return __sineSeries(rest, quarters + 1);
}

double __tan(double x)
{
    int quarters;
    let rest = __reduceAngle(x, quarters);
    return __sineSeries(rest, quarters) / __sineSeries(rest, quarters + 1);
}

double __atan2(double y, double x)
{
    let isSteep = abs(y) > abs(x);
    double t = isSteep ? abs(x / y) : abs(y / x);
    // Two zeros, or two infinities, have no quotient.
    if (abs(x) == abs(y))
        t = x == 0.0l ? 0.0l : 1.0l;
    let isPastSixteenth = t > 0.41421356l;
    if (isPastSixteenth)
        t = (t - 1.0l) / (t + 1.0l);
    double angle = t + t * __oddSeries<21>(-t * t);
    if (isPastSixteenth)
        angle += 0.25l * __PI;
    if (isSteep)
        angle = 0.5l * __PI - angle;
    return copysign(__isNegative(x) ? __PI - angle : angle, y);
}

double __atan(double x) { return __atan2(x, 1.0l); }
double __asin(double x) { return __atan2(x, sqrt((1.0l - x) * (1.0l + x))); }
double __acos(double x) { return __atan2(sqrt((1.0l - x) * (1.0l + x)), x); }
