// The two descriptor heaps hold different things.
Texture2D fromSamplers(uint index) { return SamplerDescriptorHeap[index]; } //~ error 30019
