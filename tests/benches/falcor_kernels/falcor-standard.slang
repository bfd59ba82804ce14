// Falcor's standard material: each thread builds it eight times, and samples it, evaluates it and takes its density.
import Rendering.Materials.BSDFs.StandardBSDF;
import Scene.Material.MaterialData;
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
        StandardBSDFData data;
        data.diffuse = three(at ^ 4);
        data.specular = three(at ^ 8);
        data.transmission = three(at ^ 12);
        let finish = three(at ^ 16);
        data.roughness = finish.x;
        data.metallic = finish.y;
        data.eta = 0.66;
        data.diffuseTransmission = 0.2;
        data.specularTransmission = finish.z;
        MaterialHeader header;
        header.packedData = 0;
        header.setActiveLobes(0xff);
        let bsdf = StandardBSDF(incoming, header, data);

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
