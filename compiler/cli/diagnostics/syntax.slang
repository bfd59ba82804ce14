//# ILLEGAL_CHARACTER
float price = 5 ` 2;

//# OCTAL_LITERAL
static const int minutes = 010;

//# INVALID_DIGIT
static const int mask = 0b102;

//# UNTERMINATED_LITERAL
void greet() { printf("hello); }

//# INVALID_ESCAPE
void greet() { printf("C:\x"); }

//# INTEGER_TOO_LARGE
static const uint64_t grains = 18446744073709551616;

//# UNEXPECTED_TOKEN
float twice(float x) { return 2 * x }

//# CONST_POINTER
float first(const float* values) { return *values; }

//# UNINTENDED_EMPTY_STATEMENT
void clip(float alpha)
{
    if (alpha < 0.5);
        discard;
}

//# DEFAULT_IN_EXTENSION
struct Box<T> { T value; }
extension<T = float> Box<T> {}

//# ASSIGNMENT_AS_CONDITION
int pick(int mode)
{
    if (mode = 1) return 2;
    return 3;
}

//# SUBSCRIPT_WITHOUT_TYPE
struct Row { __subscript(int index) { get { return 0; } } }

//# MALFORMED_REGISTER
Texture2D albedo : register(texture0);

//# CASE_OUTSIDE_SWITCH
void pick(int mode) { case 1: return; }

//# INVALID_SUFFIX
static const float width = 10px;

//# INVALID_OPERATOR
struct Row { float operator[](int column) { return 0; } }

//# CONST_TYPE
StructuredBuffer<const float> weights;

//# IDLE_MODIFIER -no-codegen
void add(inout float sum, float x) { precise sum += x; }
