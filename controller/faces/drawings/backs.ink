# What a live card shows when it has no face. The origin is the middle of the card.

[back]
fill M0 -146 L54 -146 Q62 -146 62 -138 L62 138 Q62 146 54 146 L0 146 |
around 2 0 0 use back-half 0 0 1 0
chalk 2.4 M0 -139 L42 -139 55 -126 55 126 42 139 0 139 |
fill O0 0 51
chalk 3 O0 0 45
around 24 0 0 gouge 3.4 M0 -41 L0 -31
chalk 1.4 O0 0 28
around 4 0 0 clear M0 -40 L7.5 -7.5 0 0 -7.5 -7.5
around 4 0 0 clear M17 -17 L8 -3 3 -8
fill O0 0 5.5
clear O0 0 2.4

[back-half]
gouge 4 M0 -92 L0 -50
both gouge 3.6 M25 -132 L9 -50
both gouge 3.6 M49 -117 L19 -46
both gouge 3 M51 -76 L28 -41
block 2 M-54 -45 Q0 -92 54 -45 L54 -52 Q0 -99 -54 -52 Z
block 3 M0 -134 L17 -108 0 -82 |
clear M0 -125 L11 -108 0 -91 |
fill O0 -108 4
both clear M56 -144 L60 -140 56 -136 52 -140

[lost]
pen 2 M0 -145 L53 -145 Q61 -145 61 -137 L61 137 Q61 145 53 145 L0 145 |
fill M0 -145 L53 -145 Q61 -145 61 -137 L61 -22 0 -22 |
clear O0 -48 7
chalk 7 M-17 -65 Q0 -80 17 -65
chalk 7 M-30 -79 Q0 -106 30 -79
chalk 7 M-43 -93 Q0 -132 43 -93
pen 15 M-36 -126 L36 -42
chalk 6 M-36 -126 L36 -42
both brush 3 M8 46 L50 46
fill M0 41 L5 46 0 51 |
