[idiot]
use black-star -47 74 1 0
use black-star 49 100 0.8 0
use black-star 36 10 0.8 0
# Motley
plate 2 M0 112 L24 116 Q50 122 56 178 L0 178 |
fill M0 112 L24 116 Q50 122 56 178 L0 178
clear M14 142 L22 156 14 170 6 156 M33 142 L41 156 33 170 25 156 M23.5 163 L31 177 16 177 M43 163 L50 177 35.5 177
fill M-14 142 L-22 156 -14 170 -6 156 M-33 142 L-41 156 -33 170 -25 156 M-23.5 163 L-31 177 -16 177 M-43 163 L-50 177 -35.5 177
plate 1.8 M0 104 L20 102 Q34 112 50 114 Q40 121 29 120 Q34 128 33 138 Q21 135 12 127 Q8 138 0 144 |
both brush 2 M12 110 Q20 122 29 133 M18 107 Q30 115 43 116
brush 2 M0 116 L0 139
both block 1.2 O51 117 3.5 O34 140 3.5
block 1.2 O0 146 3.5
use idiot-head 1 82 1 -9

[idiot-head]
both plate M20 -8 Q31 -16 28 -3 Q26 6 20 7
plate 2 M0 -24 L22 -24 Q25 4 17 18 Q9 33 0 35 |
plate 2 M-13 -26 C-16 -50 -8 -76 14 -72 Q24 -69 25 -60 Q6 -66 13 -26
brush 3 M-11 -44 Q0 -40 11 -45 M-8 -55 Q0 -51 12 -55 M-2 -65 Q5 -60 14 -62
both block 1 M0 -27 C8 -52 46 -62 49 -22 Q36 -42 23 -20 L0 -20
both gouge 2.5 M12 -32 Q28 -50 42 -38
both plate O49 -17 4.5
both pen 1.2 M45 -17 L53 -17
plate O26 -55 4.5
plate 1.8 M0 -28 Q14 -28 24 -23 L24 -15 Q12 -21 0 -21 |
both fill O7 -24 1.6 O17 -21.5 1.6
# One eye wide, one winking
plate 1.4 O-10 -6 5.5
fill O-8.5 -6 2.6
brush 2.4 M-18 -12 Q-12 -20 -4 -13 M4 -10 Q11 -15 19 -10
brush 3 M4 -3 Q10 -9 18 -3
fill M10 -2 L12 2 10 6 8 2
fill M0 12 Q10 12 17 7 Q13 26 0 27 |
clear M0 13.5 Q8 13.5 14.5 10.5 L13 15 Q7 18 0 18 |
clear M-5 24 Q0 18.5 6 23.5 Q0 27 -5 24
both brush 1.8 M14 5 Q18 5 20 9
block 1 O0 5 4.5
clear O-1.3 3.7 1.2

[jedi-knight]
around 28 -8 58 brush 2.6 M0 -44 L0 -100
pen 1.6 O-8 58 40
# Her hair, in the wind
block 1.5 M-12 30 C-26 12 -46 20 -44 44 Q-43 62 -56 72 Q-48 73 -43 68 Q-44 86 -56 94 C-30 92 -26 66 -30 44
gouge 1.8 M-24 28 C-44 22 -34 52 -46 66 M-34 44 Q-33 76 -47 88
plate 1.8 M-18 66 L-20 104 8 108 3 80
fill M-14 72 Q-6 86 3 86 L4 93 Q-10 90 -14 72
plate 1.8 M-20 44 L10 36 Q16 44 15.5 53 Q15 56 17 59 L21.5 66.5 Q20 69 16.5 69.5 L18 73.5 15.5 75.5 17 78 Q14.5 80 15 83 Q15 89 8 88 Q-8 84 -14 70 Z
fill M14 42 C10 22 -18 20 -28 38 Q-36 58 -20 76 L-16 64 -8 62 Q-8 46 2 43 Q8 44 14 42
gouge 1.6 M6 36 Q-8 28 -22 37 M-2 41 Q-14 36 -25 43 M-12 54 Q-18 47 -26 49
plate 1.2 M-24 33 L-29 41 -33 38 -28 30 Z
plate 1.4 M-9 60 C-16 53 -20 66 -11 71
fill O-11 74 1.8
brush 2.4 M2 52 Q9 48 15 52.5
brush 2.6 M2 58 Q8 54.5 13.5 57.5
fill M7.5 57 L12 57 11 62 8 61.5
brush 1.3 M4 59 Q8 63 12 62
fill M17.5 73.5 L15.5 75.5 17 78 13.5 78 9.5 75.5 14 73.5
# Cloak and armour
block 1.5 M-22 94 Q-4 104 8 98 L12 110 Q34 118 40 178 L-60 178 -60 136 Q-50 112 -26 108 Z
gouge 2 M-22 102 Q-6 112 9 106 M6 122 Q12 140 10 160
plate M-48 146 L-49 160 Q-30 170 -12 160 L-12 146
plate M-50 134 L-51 148 Q-30 158 -10 148 L-10 134
plate M-51 136 C-52 108 -8 108 -9 136 Q-30 146 -51 136
use black-star -30 129 1.7 0
block 1.5 M-14 166 L28 142 36 158 2 178 -20 178
plate M20 146 L28 141 36 157 27 163 Z
use light-sword 38 146 1.05 3

[jedi-master]
fill O0 54 49
chalk 1.2 O0 54 45
around 16 0 54 clear M0 -42 L2.5 -37 0 -32 -2.5 -37
plate 2 M0 86 L22 88 Q50 96 60 132 L60 178 0 178 |
both fill M20 88 L31 91 Q30 124 8 150 L0 150 0 138 Q20 116 20 88
both brush 2.4 M42 106 Q44 126 36 144 M51 122 Q53 136 49 150
plate M0 12 Q7 12 7 19 Q7 24 4 28 L0 28 |
chalk 2.4 M-14 21 L14 17
both plate M18 52 Q27 46 25 58 Q24 68 18 68
plate 1.8 M0 26 C16 26 21 38 20 54 L19 76 0 80 |
plate 1.8 M0 72 Q12 70 19.5 61 C26 88 12 108 0 130 |
both brush 1.8 M17 78 Q17 94 9 106 M10 88 Q9 104 3 116
brush 1.8 M0 88 L0 110
fill M0 77 L6 78 Q4 83 0 83 |
both plate 1.5 M0 70 Q14 68 17 92 Q10 77 0 77
plate 1.5 M-3 56 L-5.5 67 Q0 72 5.5 67 L3 56
both brush 2.4 M4 56 Q10 62 17 56
both brush 1.2 M7 63 Q12 65 16 62
both brush 4 M3 51 Q14 44 23 56
brush 1.4 M-11 42 Q0 39 11 42 M-8 37.5 Q0 35 8 37.5
# A star, hanging over his open hands
block 1.5 O0 146 17
use star 0 146 3 0
use star 0 146 1.7 45
both block 1.2 M60 150 Q44 150 32 160 L30 178 60 178
both plate M33 162 Q28 158 26 148 Q23 143 21 149 L21 160 Q14 165 4 165 Q0 167 2 171 Q16 178 32 174 Z
both pen 1.1 M4 169 Q12 171 19 167
both gouge 2 M38 164 Q46 157 56 157

[smuggler]
# A ringed planet
plate O34 20 13
fill M45 13 Q51 31 30 32.5 Q44 28 45 13
pen 1.8 M22 21 C0 34 34 30 48 19 C62 9 54 7 43 11
use black-star -46 14 1 0
use black-star -20 9 0.7 0
use black-star 50 92 0.8 0
block 1.5 M0 106 L26 108 Q52 116 60 134 L60 178 0 178 |
plate M0 96 L14 96 18 120 12 178 0 178 |
brush 3.4 M-16 140 L16 140 M-15 149 L15 149 M-14 158 L14 158 M-14 167 L14 167
both plate M17 104 L31 96 40 122 29 125 35 134 13 164 Q18 134 17 104
block 1.2 M-17 108 Q0 120 17 108 L16 119 6 124 12 140 2 135 0 126 -7 139 -6 124 -16 119 Z
use smuggler-head -2 76 1 7
# The card up his sleeve
use spare-card -40 134 1 -16
use fist -36 159 1.1 -10
both fill O27 116 1.7
clear O34 154 2 O32 167 2

[spare-card]
block 1.5 M0 -17 L12 -17 12 17 0 17 |
clear M0 -15.5 L10.5 -15.5 10.5 15.5 0 15.5 |
use black-star 0 -2 1.8 0

[smuggler-head]
both fill M18 -20 L27 -18 Q32 4 29 18 L24 12 20 20
both plate M19 -6 Q27 -10 25 0 Q24 8 19 8
chalk 3.5 O24 12 4
pen 1.5 O24 12 4
plate 2 M0 -24 L21 -24 21 6 Q19 20 10 29 Q6 34 0 34 |
pen 1.8 M-21 0 L18 -17
fill M-18 -6 L-3 -10 Q-1 3 -9 4 Q-16 4 -18 -6
use eye 10 -4 1 0
brush 3.4 M3 -9 Q11 -16 20 -10
pen 1.5 M2 -4 L5 8 Q1 12 -4 9
plate 1.4 M-8 19 Q4 19 14 13 Q9 25 -8 19
fill M5 18 L8 17 8 20.5 5 21.5
both fill M0 12 Q5 10 10 12 Q16 13 18 6 Q20 18 10 16 Q4 16.5 0 15
fill M0 25 L4 24.5 6 32 0 41 |
brush 1.4 M13 1 L17 5
# Hat and goggles
block 1.5 M-24 -24 L-19 -50 Q-8 -56 0 -50 Q10 -56 19 -50 L24 -24
block 1.5 M-51 -32 Q-34 -22 -22 -27 Q0 -32 22 -27 Q36 -24 50 -34 Q46 -12 22 -16 Q0 -22 -22 -15 Q-44 -10 -51 -32
chalk 3.5 M-21 -36 L21 -36
both plate O9 -38 8
both fill O9 -38 5
both gouge 2 M6 -37 L10 -42
