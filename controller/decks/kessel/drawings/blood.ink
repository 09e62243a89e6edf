# Blood is the mines by night. A picture runs from x = -58 to 58 and from y = 0 to 176.

[dark]
fill M0 0 L60 0 60 178 0 178 |

# A volcano.
[blood-1]
use dark 0 0 1 0
use one 0 0 1 0
clear M-58 166 Q-26 152 -12 120 L-5 123 3 120 12 121 Q26 152 58 164 L58 176 -58 176
fill M-9 124 L-4 126 9 124 Q16 146 34 160 L20 154 22 170 10 150 6 164 1 140 -8 158 -7 140 -22 156 Q-12 140 -9 124
gouge 3.4 M-6 117 Q-16 100 -32 110 M6 117 Q18 100 34 112 M0 117 L0 101
clear O-37 117 2.2 O39 120 2.2 O-24 120 1.6 O25 122 1.6
brush 2.6 M-52 172 Q-30 168 -18 160 M28 166 Q40 172 54 171

[crystal]
block 1.4 M0 -52 L10 -40 8 0 0 0 |
clear M0 -52 L10 -40 8 0 0 0 |
fill M1 -46 L7.5 -39 6 0 1.5 0
pen 1.2 M-10 -40 L0 -36

# Crystals.
[blood-2]
use dark 0 0 1 0
use two 0 0 1 0
use crystal -30 174 0.7 -42
use crystal 32 174 0.8 30
use crystal -18 172 1 -22
use crystal 12 174 0.9 18
use crystal -4 174 1.3 -4
block 1.4 M-57 180 L-57 170 -38 166 -22 170 -2 165 20 170 40 166 57 171 57 180

# A pithead.
[blood-3]
use dark 0 0 1 0
use three 0 0 1 0
chalk 2.6 O-16 123 14
around 8 -16 123 chalk 1.4 M0 0 L0 -14
chalk 3 M-34 170 L-22 123 -10 123 2 170 M-12 124 L26 170
chalk 1.6 M-27 142 L-5 142 -30 156 -2 156 -27 142 M-30 156 L1 169 M-2 156 L-33 169
chalk 1.2 M-8 111 L36 150
clear O-16 123 4 M24 170 L24 152 39 142 54 152 54 170
fill M30 155 L36 155 36 162 30 162 M42 155 L48 155 48 170 42 170
clear M-58 169 L58 169 58 176 -58 176

# A refinery.
[blood-4]
use dark 0 0 1 0
use four 0 0 1 0
clear M-48 176 L-45 124 -37 124 -34 176 M-28 176 L-26 132 -19 132 -17 176
gouge 6 M-42 121 Q-36 106 -8 111 M-23 129 Q-16 116 6 120
clear M-58 176 L-58 154 -12 154 -12 142 2 152 2 142 16 152 16 176
clear O36 146 17
clear M22 176 L25 152 47 152 50 176
pen 1.8 M18 146 Q36 154 54 146 M-48 131 L-34 131 M-28 139 L-17 139
brush 3 M38 133 Q48 135 49 143
fill M30 176 L30 166 Q36 158 42 166 L42 176
chalk 2.4 M36 130 L36 118 50 118 50 112
fill M-50 161 L-42 161 -42 169 -50 169 M-34 161 L-26 161 -26 169 -34 169 M-18 161 L-10 161 -10 169 -18 169 M-2 161 L6 161 6 169 -2 169

[ore-cart]
clear M-13 -19 L-9 -26 -4 -23 1 -30 6 -24 10 -26 13 -19
clear M0 -17.5 L16 -17.5 12 -4 0 -4 |
pen 1.2 M-15 -14 L15 -14
both block 1.4 O7 -3.5 2.6

# Ore carts on a viaduct.
[blood-5]
use dark 0 0 1 0
use five 0 0 1 0
chalk 1.6 M-36 134 L36 134
both use ore-cart 36 142 1 0
use ore-cart 0 142 1 0
clear M0 143 L58 143 58 176 0 176 |
fill M0 152 Q13 152 13 166 L13 178 0 178 |
both fill M23 178 L23 166 C23 147 49 147 49 166 L49 178
pen 1.2 M-58 147.5 L58 147.5

# What lives in the deepest shaft.
[blood-6]
use dark 0 0 1 0
use six 0 0 1 0
both clear M10 130 Q22 112 48 112 Q42 134 10 130
both brush 6 M30 113 L29 132
both clear M0 143 L5 156 9 143 14 156 19 142 26 163 31 139 37 150 41 136 47 143 52 128 Q34 138 0 140
both clear M0 162 L5 173 10 161 15 172 19 164 24 170 Q34 168 40 162 L36 155 46 156 52 142 Q50 176 0 176

# A horned mask of two faces: one laughs and one weeps.
[blood-impostor]
use dark 0 0 1 0
both clear M18 42 Q38 34 36 8 C54 24 52 50 34 60
both pen 1.4 M27 37 L38 53 M34 29 L46 42 M36 20 L48 28
both gouge 4 M34 80 Q56 92 46 110 Q40 122 52 134
block 2.2 M0 32 C22 32 36 44 36 70 C36 102 22 126 0 138 |
clear M0 31 C-22 31 -37 44 -37 70 C-37 102 -22 127 0 139
fill M-6 76 Q-16 58 -30 72 Q-18 69 -6 76
brush 4 M-4 62 Q-18 46 -32 60
clear M6 68 Q18 80 30 70 Q20 62 6 68
fill O17 70 3.2
gouge 4 M4 52 Q16 60 32 60
use blood-pip 21 88 0.17 0
fill M0 70 L-7 94 0 98
clear M0 70 L7 94 0 98
fill M0 107 Q-14 108 -25 95 Q-20 120 0 123
clear M0 111 Q-8 111 -15 107 L-13 112 0 115
clear M0 107 Q14 107 19 119 Q10 113 0 116
fill M0 37 L-5 45 0 53
clear M0 37 L5 45 0 53
use die-two -26 155 1.05 -16
use die-five 26 155 1.05 14

# A moth, each half the other's reflection, under the moon.
[blood-sylop]
use dark 0 0 1 0
clear O0 28 18
fill O0 20 15
both clear M40 18 L41.5 24 47 25.5 41.5 27 40 33 38.5 27 33 25.5 38.5 24
both clear M4 104 C26 100 48 108 46 124 Q44 138 30 144 Q26 158 34 171 C16 164 12 140 4 118
both block 1.6 M4 84 Q26 58 54 52 C56 78 52 98 42 108 Q20 110 4 102
both clear M4 84 Q26 58 54 52 C56 78 52 98 42 108 Q20 110 4 102
both fill O35 83 11
both clear O35 83 7
both fill O35 83 4
both brush 2.6 M10 86 Q28 66 49 59 M9 97 Q24 104 41 101 M10 114 Q16 138 25 154
both brush 1.8 M9 92 L23 87
both use blood-sign 31 124 0.2 0
block 1.6 M0 80 Q8 82 7 102 Q8 126 0 144 |
clear M0 80 Q7 82 6 102 Q7 126 0 144 |
pen 1.6 M-7 104 L7 104 M-7 112 L7 112 M-7 120 L7 120 M-6 128 L6 128
plate 1.4 O0 76 6.5
both gouge 4.4 M2 70 Q6 54 22 50
