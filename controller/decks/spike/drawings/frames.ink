# A plate with cut corners, and a graduated rule under the value.

[chart-frame]
fill M0 252 L44 252 52 244 62 244 62 280 48 294 0 294 |
pen 3 M0 3.5 L47 3.5 60.5 17 60.5 279 47 292.5 0 292.5 |
pen 2 M-60 77 L60 77
both fill M60 66 L49 77 60 88
both pen 2 M12 77 L12 80 M24 77 L24 80 M36 77 L36 80
pen 2 M0 77 L0 81

[sylop-frame]
both clear M61 0 L64 0 64 296 61 296
fill M0 2 L48 2 62 16 62 75 0 75 |
fill M0 252 L44 252 52 244 62 244 62 280 48 294 0 294 |
pen 3 M0 3.5 L47 3.5 60.5 17 60.5 279 47 292.5 0 292.5 |
chalk 2 M0 75 L57 75 57 243 51.6 243 43.6 251 0 251 |
