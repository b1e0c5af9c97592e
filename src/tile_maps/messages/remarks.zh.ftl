mixed-tilesets = 瓦片图层只显示最后一个图块集中的瓦片
