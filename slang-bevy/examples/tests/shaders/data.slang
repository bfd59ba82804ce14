// Shows what a shader reads of each kind of data, in a uniform buffer and in a storage buffer.
import bevy;

enum Mood { Calm, Wild = 7 }

struct Part {
    float3 direction;
    bool isOn;
    float2x3 wide;
}

struct Record {
    float first = 1.5;
    Part parts[2];
    float3x3 turn = float3x3(1, 2, 3, 4, 5, 6, 7, 8, 9);
    Mood mood = Mood.Wild;
    int2 cell;
    [Color] float4 tint;
    float weights[3] = { 1, 2, 3 };
    float2x2 small;
}

struct Lookup {
    Texture2D<uint> table;
    uint2 texel;
}

struct Copier {
    Record given;
    Lookup lookup;
    StructuredBuffer<Record> source;
    RWStructuredBuffer<Record> copies;
    RWStructuredBuffer<float3> seen;
    RWStructuredBuffer<Atomic<uint>> threads;
    ByteAddressBuffer unset;
}
ParameterBlock<Copier> copier;

static const uint SEEN = 5;
[SpecializationConstant] const uint width = 2;
[SpecializationConstant] const Mood unused = Mood.Calm;

void show(Record record, uint at) {
    copier.seen[at] = record.parts[1].direction;
    copier.seen[at + 1] = mul(record.turn, float3(1, 10, 100));
    copier.seen[at + 2] = record.tint.rgb;
    copier.seen[at + 3] = float3(record.weights[2], int(record.mood), record.cell.y);
    copier.seen[at + 4] = float3(record.parts[1].isOn, record.parts[1].wide[1][2], record.small[0][1]);
}

[shader("compute")] [numthreads(1, 1, 1)]
void copy() {
    copier.copies[0] = copier.given;
    copier.copies[1] = copier.source[1];
    show(copier.given, 0);
    show(copier.source[1], SEEN);
}

[shader("compute")] [numthreads(width, 1, 1)]
void count() {
    copier.threads[0].add(copier.lookup.table[copier.lookup.texel] + copier.unset.Load(0));
}
