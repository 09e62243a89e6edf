# Parts that several figures share. A picture runs from x = -58 to 58 and from y = 0 to 176.

[night]
fill M0 0 L60 0 60 178 0 178 |

[star]
clear M0 -5 L1.2 -1.2 5 0 1.2 1.2 0 5 |

[black-star]
fill M0 -5 L1.3 -1.3 5 0 1.3 1.3 0 5 |

# The eye on the right of the picture.
[eye]
plate 1.1 M-5.5 0.8 Q-1 -4.5 6 -0.5 Q1 4 -5.5 0.8
fill O0 -0.4 2.6
brush 2.2 M-6.5 1.2 Q-1 -5.5 7.5 -0.5

# A hand closed round something upright.
[fist]
plate M-7 -8 Q-10 -6 -8 -4 Q-11 -2 -8 0.5 Q-11 3 -8 4.5 Q-9 9 -4 9 L4 9 Q10 7 10 0 Q10 -8 3 -10 Z
pen 1.1 M-8 -4 L1 -4 M-8 0.5 L1 0.5 M-8 4.5 L1 4.5

# A sword of light, pointing up from the middle of its grip.
[light-sword]
block 1.5 M0 -128 Q6 -122 6 -112 L6 -16 0 -16 |
clear M0 -124 Q3.8 -120 3.8 -112 L3.8 -16 0 -16 |
block 1.2 M0 -18 L8 -18 13 -24 12 -13 4 -11 4 14 6 17 0 23 |
use fist 0 1 1 0
