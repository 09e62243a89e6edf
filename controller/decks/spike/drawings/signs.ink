# The signs, 100 square about the origin. The LED glyphs are the same signs.

[circles-sign]
fill O0 0 46

[squares-sign]
fill M0 -42 L42 -42 42 42 0 42 |

[triangles-sign]
fill M0 -44 L50 42 0 42 |

[sylop-sign]
pen 9 O0 0 42
fill M0 -42 C-23 -42 -42 -23 -42 0 C-42 23 -23 42 0 42

# The pips: a planet, a station and a ship. A wide white edge parts each from the chart's lines.

[circles]
block 9 O0 0 50
gouge 11 M-36 6 Q-36 -34 4 -37
gouge 8 M-33 24 Q8 24 39 -10
gouge 6 M-14 37 Q18 34 37 14

[squares]
block 9 M0 -45 L45 -45 45 45 0 45 |
around 4 0 0 chalk 6 M-33 -14 L-33 -33 -14 -33
clear M0 -19 L19 0 0 19 |

[triangles]
block 9 M0 -52 L54 44 0 44 |
clear M0 -22 L9 6 0 14 |
both chalk 6 M9 24 L32 33
