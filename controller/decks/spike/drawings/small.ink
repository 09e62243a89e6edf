# The small form keeps each suit's plain shape, which is what tells them apart at arm's length.

[small-card]
use small-cut-corners 0 0 1 0

[circles-small]
fill O0 0 46
gouge 10 M-33 6 Q-33 -31 4 -34

[squares-small]
fill M0 -43 L43 -43 43 43 0 43 |
clear M0 -17 L17 0 0 17 |

[triangles-small]
fill M0 -46 L51 43 0 43 |
clear M0 -8 L17 27 0 17 |
