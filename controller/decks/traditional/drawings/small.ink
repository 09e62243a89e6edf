# Bolder signs for the small form, where 100 units are 35 pixels and a line needs six to show.

[small-card]
use small-cut-corners 0 0 1 0

[staves-small]
use stout-stave 0 0 1 38

[stout-stave]
fill M0 -24 L5.5 -24 5.5 52 0 62 |
fill O0 -38 22
clear O0 -38 14
fill O0 -38 7
both fill M4 14 Q5 -8 26 -9 Q26 13 4 14

[sabers-small]
use stout-saber 0 0 1 38

[stout-saber]
fill M0 -64 L13 -44 11 18 0 18 |
gouge 7 M0 -48 L0 16
fill M0 17 L17 17 28 8 28 22 19 29 5.5 29 5.5 48 0 48 |
fill O0 52 9

[flasks-small]
fill M0 -48 L17 -48 17 -40 9 -34 9 -18 Q32 -14 30 6 Q26 26 7 37 L7 41 20 43 20 50 0 50 |
both pen 6.5 M12 -26 Q43 -40 41 -14 Q39 -4 29 1
clear M0 -6 Q15 14 8 20 Q5 23 0 23 |

[coins-small]
fill O0 0 48
clear O0 0 41
fill M0 -35 L30 -17.5 30 17.5 0 35 |
clear M0 -11.5 L11.5 -11.5 11.5 11.5 0 11.5 |
