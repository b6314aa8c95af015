name: {en: Four crowns, ru: Четыре короны}
brief:
  en: >-
    The old king left four heirs and no will. The free towns and Highseat lie between them. Hold
    15 points at once, or the most after twelve turns.
  ru: >-
    Старый король оставил четырёх наследников и не оставил завещания. Между ними лежат вольные
    города и Престол. Наберите 15 очков или удержите больше всех к концу двенадцатого хода.
turns: 12
map:
  rows: |
    ^ ^ h h . . f f ~ f . . . h h ^ ^
    ^ h . . . f f . ~ . . f . . . h ^
    h . . . . . . . . . . . . . . . h
    . . . t . . . . t . . . . t . . .
    f . . . . . . . . . . . . . . f f
    f f . . . h . . f . . f . . . . f
    m . . . . . . . . . . . . . . . .
    ~ ~ . . t . . . t . . . t . . h ^
    ~ m . . . f . . . . . h . . . ^ ^
    m . . . . . . . h . . . . . . . h
    . . . t . . . . . . . . . t . . .
    f . . . . . . . t . . . . . . . f
    f f . . . . . . . . . . . . . f f
    h f f . . . h m ~ m . . f . . . f
    h h f f . . m ~ ~ ~ m f f . . h h
  owners: |
    1 1 1 1 1 1 . . . . . 2 2 2 2 2 2
    1 1 1 1 1 1 . . . . . 2 2 2 2 2 2
    1 1 1 1 1 1 . . . . . 2 2 2 2 2 2
    1 1 1 1 1 1 . . . . . 2 2 2 2 2 2
    1 1 1 1 1 1 . . . . . 2 2 2 2 2 2
    1 1 1 1 1 1 . . . . . 2 2 2 2 2 2
    . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . .
    . 4 . 4 . 4 . . . . . 3 . 3 . 3 .
    4 4 4 4 4 4 . . . . . 3 3 3 3 3 3
    4 4 4 4 4 4 . . . . . 3 3 3 3 3 3
    4 4 4 4 4 4 . . . . . 3 3 3 3 3 3
    4 4 4 4 4 4 . . . . . 3 3 3 3 3 3
    4 4 4 4 4 4 . . . . . 3 3 3 3 3 3
    4 4 4 4 4 4 . . . . . 3 3 3 3 3 3
  places:
    - {hex: "0404", name: {en: Arden, ru: Арден}, points: 3, fortification: 1}
    - {hex: "1404", name: {en: Belmar, ru: Бельмар}, points: 3, fortification: 1}
    - {hex: "1411", name: {en: Corvia, ru: Корвия}, points: 3, fortification: 1}
    - {hex: "0411", name: {en: Dravia, ru: Дравия}, points: 3, fortification: 1}
    - {hex: "0908", name: {en: Highseat, ru: Престол}, points: 3}
    - {hex: "0904", name: {en: Norwick, ru: Норвик}, points: 2}
    - {hex: "1308", name: {en: Estrel, ru: Эстрель}, points: 2}
    - {hex: "0912", name: {en: Sudmere, ru: Судмер}, points: 2}
    - {hex: "0508", name: {en: Vessa, ru: Весса}, points: 2}
sides:
  - id: red
    name: {en: Arden, ru: Арден}
    needs: 15
    max_armies: 6
    armies:
      - {name: {en: 1st Army, ru: 1-я армия}, hex: "0604", infantry: 8, armour: 3, artillery: 2, fighters: 1}
      - {name: {en: 2nd Army, ru: 2-я армия}, hex: "0405", infantry: 8, armour: 2, artillery: 2, special_forces: 1}
      - {name: {en: 3rd Army, ru: 3-я армия}, hex: "0404", infantry: 6, artillery: 1, air_defence: 1, engineers: 1}
      - {name: {en: Guard, ru: Гвардия}, hex: "0605", infantry: 8, armour: 6, artillery: 2, multirole: 1, command: 1}
  - id: blue
    name: {en: Belmar, ru: Бельмар}
    needs: 15
    max_armies: 6
    armies:
      - {name: {en: 1st Army, ru: 1-я армия}, hex: "1204", infantry: 8, armour: 3, artillery: 2, fighters: 1}
      - {name: {en: 2nd Army, ru: 2-я армия}, hex: "1405", infantry: 8, armour: 2, artillery: 2, special_forces: 1}
      - {name: {en: 3rd Army, ru: 3-я армия}, hex: "1404", infantry: 6, artillery: 1, air_defence: 1, engineers: 1}
      - {name: {en: Guard, ru: Гвардия}, hex: "1205", infantry: 8, armour: 6, artillery: 2, multirole: 1, command: 1}
  - id: green
    name: {en: Corvia, ru: Корвия}
    needs: 15
    max_armies: 6
    armies:
      - {name: {en: 1st Army, ru: 1-я армия}, hex: "1211", infantry: 8, armour: 3, artillery: 2, fighters: 1}
      - {name: {en: 2nd Army, ru: 2-я армия}, hex: "1410", infantry: 8, armour: 2, artillery: 2, special_forces: 1}
      - {name: {en: 3rd Army, ru: 3-я армия}, hex: "1411", infantry: 6, artillery: 1, air_defence: 1, engineers: 1}
      - {name: {en: Guard, ru: Гвардия}, hex: "1210", infantry: 8, armour: 6, artillery: 2, multirole: 1, command: 1}
  - id: gold
    name: {en: Dravia, ru: Дравия}
    needs: 15
    max_armies: 6
    armies:
      - {name: {en: 1st Army, ru: 1-я армия}, hex: "0611", infantry: 8, armour: 3, artillery: 2, fighters: 1}
      - {name: {en: 2nd Army, ru: 2-я армия}, hex: "0410", infantry: 8, armour: 2, artillery: 2, special_forces: 1}
      - {name: {en: 3rd Army, ru: 3-я армия}, hex: "0411", infantry: 6, artillery: 1, air_defence: 1, engineers: 1}
      - {name: {en: Guard, ru: Гвардия}, hex: "0610", infantry: 8, armour: 6, artillery: 2, multirole: 1, command: 1}
