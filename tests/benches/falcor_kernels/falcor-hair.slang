// Falcor's hair: each thread builds it eight times, and samples it, evaluates it and takes its density.
import Rendering.Materials.HairChiang16;
import Utils.Sampling.TinyUniformSampleGenerator;

StructuredBuffer<float> inputs;
RWStructuredBuffer<float> results;

float3 three(uint id) { return 0.05 + 0.9 * float3(inputs[id ^ 1], inputs[id ^ 2], inputs[id ^ 3]); }

[shader("compute")] [numthreads(256, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    var random = TinyUniformSampleGenerator(id * 747796405u);
    float total = 0;
    for (uint bounce = 0; bounce < 8; bounce++)
    {
        let at = id ^ (bounce << 6);
        let incoming = normalize(three(at) - float3(0.5, 0.5, 0));
        let finish = three(at ^ 16);
        HairChiang16 bsdf;
        bsdf.betaM = finish.x;
        bsdf.betaN = finish.y;
        bsdf.sigmaA = three(at ^ 4);
        bsdf.alpha = 3 * finish.z;
        bsdf.IoR = 1.55;
        bsdf.eta = 0.645;
        bsdf.h = 2 * finish.z - 1;
        bsdf.precompute();

        float3 outgoing, weight;
        float density;
        uint lobe;
        if (bsdf.sample(incoming, outgoing, density, weight, lobe, random, BSDFContext()))
            total += dot(min(weight, 4), 0.1);
        let light = normalize(three(at ^ 20) - float3(0.5, 0.5, 0.3));
        total += dot(min(bsdf.eval(incoming, light, random, BSDFContext()), 4), 0.1)
            + min(bsdf.evalPdf(incoming, light, BSDFContext()), 4);
    }
    results[id] = total;
}
