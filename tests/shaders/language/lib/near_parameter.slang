import far_parameter;
Texture2D near;
