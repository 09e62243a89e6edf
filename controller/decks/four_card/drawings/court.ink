# The ranked cards. Each figure stands before its suit's backdrop and holds the suit.

[commander]
use {suit}-backdrop 0 0 1 0
use commander-figure -12 0 1 0
use {suit}-held 0 0 1 0

[mistress]
use {suit}-backdrop 0 0 1 0
use mistress-figure -12 0 1 0
use {suit}-held 0 0 1 0

[master]
use {suit}-backdrop 0 0 1 0
use master-figure -12 0 1 0
use {suit}-held 0 0 1 0

[ace]
use night 0 0 1 0
around 24 0 88 gouge 5 M0 -40 L0 -130
block 2 M0 4 Q50 36 50 88 Q50 140 0 172 |
clear M0 8 Q47 38 47 88 Q47 138 0 168 |
use {suit}-ace 0 88 1 0

[commander-figure]
block 2 M0 92 L16 94 18 104 44 112 Q54 140 54 178 L0 178 |
plate M0 90 L13 90 15 106 0 112 |
both use black-star 7 103 0.7 0
plate M-30 112 L-20 108 38 170 34 178 26 178 Z
pen 1.2 M-24 113 L32 175
both plate M25 120 L26 132 49 136 48 120
both pen 1.4 M30 122 L30 132 M35 122 L35 133 M40 122 L40 134 M44.5 122 L44.5 135
both plate M20 107 Q46 106 50 122 Q34 124 22 118 Z
use star -22 152 2 0
use star -22 152 1.4 45
clear O6 122 2 O-4 160 2 O-4 171 2
both plate M17 62 Q25 58 23 68 Q22 75 17 75
plate 1.8 M0 48 L19 48 19 78 Q17 92 7 97 L0 98 |
both fill M16 52 L19 52 19 78 14 80 16.5 70
both use eye 8.5 66 0.9 0
both brush 3 M2 63 L16 59
pen 1.4 M-2.5 67 L-4.5 77 0 79 4.5 77
both fill M0 80 Q6 78 10 82 Q15 84 18 79 Q16 91 0 85
brush 1.8 M-5 90 L5 90
block 1.5 M0 18 Q18 22 31 33 Q28 42 20 45 L20 53 Q12 60 0 60 |
plate 1.2 M0 43 L20 44 20 51 0 50 |
use star 0 32 1.7 0
both gouge 2.4 M8 34 L23 31

[mistress-figure]
block 2 M0 34 C26 34 28 60 28 76 Q30 90 37 102 Q42 118 28 128 L0 128 |
both gouge 1.8 M22 58 C22 84 34 98 32 116 M19 86 Q20 98 26 108
plate 1.8 M0 84 L8 84 Q7 104 14 109 Q40 114 42 134 L0 160 |
block 1.5 M0 146 Q12 128 24 130 L32 116 Q50 122 52 178 L0 178 |
both gouge 2 M3 153 Q14 136 27 136 M32 140 Q30 160 34 176
use star 0 165 1.6 0
both fill O9.5 109 1.8 O7 114 1.8 O3.5 118 1.8
fill M0 119 L4 126 0 133 |
plate 1.6 M0 46 Q6 58 18 62 Q18 80 10 89 Q4 95 0 95 |
both use eye 8.5 69 0.95 -6
both brush 1.7 M3 63.5 Q9 59 16 63
brush 1.6 M-3.5 78.5 Q0 82 3.5 78.5
fill M0 84.5 L2 83.5 6.5 85.5 Q3 90 0 89.5 |
both clear O20 82 2.2 M20 85 L23 91 20 96 17 91
plate M0 12 L6 28 13 21 15 32 25 27 21 47 Q10 39 0 42 |
fill M0 25 L3 32 0 38 |
both fill O11 35 1.6 O18.5 38 1.4 O13 19 2.2 O26 25 2.2

[master-figure]
block 2 M0 92 L24 96 Q50 108 54 178 L0 178 |
plate 1.8 M0 92 L24 94 Q46 102 49 128 Q32 140 13 136 L11 178 0 178 |
both use ermine 32 110 1 0
both use ermine 40 124 1 0
both use ermine 24 126 1 0
use ermine 0 148 1 0
use ermine 0 166 1 0
both gouge 2 M30 144 L32 176
block 1.5 M0 44 L22 44 Q30 70 27 90 L0 96 |
plate 1.6 M0 46 L18 46 18 82 0 90 |
block 1.2 M0 79 Q12 80 18 69 Q26 96 14 112 L12 108 7 122 4 118 0 128 |
both gouge 1.6 M16 88 Q17 98 13 106 M9 96 Q10 106 7 114
gouge 1.6 M0 98 L0 120
both gouge 3.6 M0 82 Q10 80 15 90
gouge 2.4 M-5 90 Q0 92 5 90
both use eye 8.5 64 0.9 0
both brush 3 M2 59 Q10 54 17 60
pen 1.4 M-2.5 64 L-4.5 75 0 77.5 4.5 75
fill M0 22 Q20 22 20 44 L0 44 |
plate 1.8 M0 18 L6 28 5 34 Q14 40 15 26 Q20 36 29 24 L22 51 0 49 |
pen 1.4 M-23 43 Q0 40 23 43
both fill O7 45.5 1.5 O16 46.5 1.5
plate O0 14 4

[ermine]
fill M0 -4 L3 5 0 3 |

[coins-backdrop]
around 30 -12 62 fill O0 -51 2
pen 1.4 O-12 62 45

[flasks-backdrop]
pen 1.4 O44 82 4 O36 64 6 O48 46 3.5 O38 26 8 O50 10 3 O-48 18 5 O-51 62 3 O-50 84 4.5

[sabers-backdrop]
around 20 -12 62 brush 2.4 M0 -44 L0 -96

[staves-backdrop]
pen 1.4 M-52 130 L-52 46 Q-50 14 -12 4 Q26 14 28 46 L28 130

[coins-held]
use coins 31 136 0.5 0
use fist 34 166 1 80

[flasks-held]
use flasks 33 128 0.62 0
use fist 34 166 1 80

[sabers-held]
use sabers 39 96 1.4 0
use fist 40 146 0.9 0

[staves-held]
block 1.5 M37 110 L45 110 45 178 37 178
use staves 41 68 0.98 0
use fist 41 146 1 0

[coins-ace]
use coins 0 0 0.88 0
use black-star 0 -58 2 0
use black-star 0 58 2 0

[flasks-ace]
use flasks 0 -2 1.02 0
use black-star 0 -65 1.4 0
use black-star 0 62 1.4 0

[sabers-ace]
use sabers 1 0 1.36 4
both use black-star 32 0 1.4 0

[staves-ace]
use staves 0 0 1.36 0
both use black-star 33 6 1.4 0
