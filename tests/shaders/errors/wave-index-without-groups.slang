[shader("fragment")]
uint main() : SV_Target //~ error 36107
{
    return WaveGetWaveIndex();
}
