Texture2D far;
