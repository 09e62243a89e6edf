[commander]
use {suit} 0 88 1 0
[mistress]
use {suit} 0 88 1 0
[master]
use {suit} 0 88 1 0
[ace]
use {suit} 0 88 1 0
