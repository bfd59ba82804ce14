Texture2D beside;
