void early(); //~ error 20001
{
}
Texture2D nowhere : register(); //~ error 20001
layout(binding) Texture2D unnumbered; //~ error 20001
[vk.binding(0)] Texture2D dotted; //~ error 20001
interface {} //~ error 20001
