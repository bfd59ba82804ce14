//@ targets wgsl hlsl metal
RWByteAddressBuffer bytes;

[shader("fragment")]
float4 main(uint64_t key : KEY) : SV_Target //~ error 55205 hlsl metal
{
    __target_switch
    {
    case wgsl: bytes.InterlockedMaxU64(0, key); break; //~ error 55205 wgsl
    case metal: key = WaveActiveSum(key); break; //~ error 55205 metal
    default: break;
    }
    return key;
}
