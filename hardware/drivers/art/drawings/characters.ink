[idiot]
use idiot-sign 0 88 1 0
[rancor]
use rancor-sign 0 88 1 0
[jedi-knight]
use jedi-knight-sign 0 88 1 0
[jedi-master]
use jedi-master-sign 0 88 1 0
[dark-jedi]
use dark-jedi-sign 0 88 1 0
[sith-lord]
use sith-lord-sign 0 88 1 0
[smuggler]
use smuggler-sign 0 88 1 0
[bounty-hunter]
use bounty-hunter-sign 0 88 1 0
