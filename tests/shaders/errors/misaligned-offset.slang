struct Item
{
    [vk::offset(2)] float value; //~ error 39040
}

StructuredBuffer<Item> items;

[shader("fragment")]
float4 main() : SV_Target { return items[0].value; }
