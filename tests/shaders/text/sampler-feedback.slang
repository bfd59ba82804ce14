//@ targets hlsl
//@ contains hlsl: FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP>
FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> wanted;
Texture2D albedo;
SamplerState bilinear;

[shader("fragment")]
void main(float2 uv : TEXCOORD) { wanted.WriteSamplerFeedback(albedo, bilinear, uv); }
