name: {en: River front, ru: Речной фронт}
brief:
  en: >-
    Varmark and Teshen face each other along the Irsa, and each holds a bridgehead on the other's
    bank. Hold 17 points at once, or the most after fourteen turns.
  ru: >-
    Вармарк и Тешен стоят друг против друга на Ирсе, и у каждого есть плацдарм на чужом берегу.
    Наберите 17 очков или удержите больше противника к концу четырнадцатого хода.
turns: 14
map:
  rows: |
    ^ ^ ^ h h f f f . . ~ h h ^ ^ ^ h h f f
    ^ ^ h h f f f . . . ~ . h h h h . f f f
    h h . . . f . . . . . . . . h . . . f .
    h . . . . . . t . ~ ~ . t . . . . . . .
    . . f . . . . . . ~ f . . . . f f . h .
    . f f f . . h . . . . . . f . . f . . .
    . . f . . h h . . ~ . . f f . . . . . .
    . . . t . . . . . t . . . . . . t . . .
    . . . . . . . f . ~ ~ . . h h . . . ~ ~
    . h . . f . f f . . . f . h . . . f ~ .
    h h . f f . . . . f ~ . . . . . f f . .
    . . . . . . . t . . ~ ~ t . . . . f f .
    f . . . . . . . . . . . . . . h . . . .
    f f . . . f . . m m m ~ m . . . . . m m
    f f f . f f . m m ~ ~ ~ ~ m m . . m ~ ~
  owners: |
    1 1 1 1 1 1 1 1 2 2 . 2 2 2 2 2 2 2 2 2
    1 1 1 1 1 1 1 1 2 2 . 2 2 2 2 2 2 2 2 2
    1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 2 2 2 2
    1 1 1 1 1 1 1 1 1 . . 2 2 2 2 2 2 2 2 2
    1 1 1 1 1 1 1 1 1 . 2 2 2 2 2 2 2 2 2 2
    1 1 1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 2 2
    1 1 1 1 1 1 1 1 1 . 2 2 2 2 2 2 2 2 2 2
    1 1 1 1 1 1 1 1 1 . 2 2 2 2 2 2 2 2 2 2
    1 1 1 1 1 1 1 1 1 . . 2 2 2 2 2 2 2 . .
    1 1 1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 . 2
    1 1 1 1 1 1 1 1 1 1 . 2 2 2 2 2 2 2 2 2
    1 1 1 1 1 1 1 1 1 1 . . 2 2 2 2 2 2 2 2
    1 1 1 1 1 1 1 1 1 1 1 1 1 2 2 2 2 2 2 2
    1 1 1 1 1 1 1 1 1 1 1 . 1 2 2 2 2 2 2 2
    1 1 1 1 1 1 1 1 1 . . . . 2 2 2 2 2 . .
  places:
    - {hex: "0408", name: {en: Varn, ru: Варн}, points: 4, fortification: 1}
    - {hex: "0804", name: {en: Olmitz, ru: Ольмиц}, points: 2}
    - {hex: "0812", name: {en: Sedlo, ru: Седло}, points: 2}
    - {hex: "1213", name: {en: Reed ford, ru: Камышовый брод}, points: 1}
    - {hex: "1008", name: {en: Irsbruck, ru: Ирсбрук}, points: 3}
    - {hex: "1103", name: {en: High bridge, ru: Высокий мост}, points: 1}
    - {hex: "1304", name: {en: Kressa, ru: Кресса}, points: 2}
    - {hex: "1312", name: {en: Lunow, ru: Лунов}, points: 2}
    - {hex: "1708", name: {en: Tesh, ru: Теш}, points: 4, fortification: 1}
    - {hex: "1006", name: {en: Mill ford, ru: Мельничный брод}}
    - {hex: "1110", name: {en: Old ferry, ru: Старый паром}}
    - {hex: "1115", name: {en: Lake Irsa, ru: Озеро Ирса}}
sides:
  - id: red
    name: {en: Varmark, ru: Вармарк}
    needs: 17
    max_armies: 10
    armies:
      - {name: {en: 1st Army, ru: 1-я армия}, hex: "0804", infantry: 8, armour: 1, artillery: 2, engineers: 1}
      - {name: {en: 2nd Army, ru: 2-я армия}, hex: "0806", infantry: 8, armour: 2, artillery: 2, air_defence: 1}
      - {name: {en: 3rd Army, ru: 3-я армия}, hex: "0808", infantry: 11, armour: 2, artillery: 3, fighters: 1}
      - {name: {en: 4th Army, ru: 4-я армия}, hex: "1113", infantry: 8, armour: 2, artillery: 2, engineers: 1}
      - {name: {en: Tanks, ru: Танкисты}, hex: "0812", infantry: 4, armour: 8, air_defence: 1, multirole: 2, command: 1}
      - {name: {en: Rangers, ru: Егеря}, hex: "0910", infantry: 4, special_forces: 3}
      - {name: {en: Guard, ru: Гвардия}, hex: "0608", infantry: 9, armour: 5, artillery: 3, air_defence: 1, bombers: 1, command: 2}
      - {name: {en: 5th Army, ru: 5-я армия}, hex: "0308", turn: 3, infantry: 10, armour: 3, artillery: 2}
      - {name: {en: Reserve, ru: Резерв}, hex: "0308", turn: 7, infantry: 8, armour: 6, artillery: 2, fighters: 1, command: 1}
  - id: blue
    name: {en: Teshen, ru: Тешен}
    needs: 17
    max_armies: 10
    armies:
      - {name: {en: 1st Army, ru: 1-я армия}, hex: "1003", infantry: 8, armour: 2, artillery: 2, engineers: 1}
      - {name: {en: 2nd Army, ru: 2-я армия}, hex: "1308", infantry: 8, armour: 2, artillery: 3, fighters: 1}
      - {name: {en: 3rd Army, ru: 3-я армия}, hex: "1310", infantry: 8, armour: 2, artillery: 2, air_defence: 1}
      - {name: {en: 4th Army, ru: 4-я армия}, hex: "1312", infantry: 8, armour: 1, artillery: 2, engineers: 1}
      - {name: {en: Tanks, ru: Танкисты}, hex: "1304", infantry: 4, armour: 8, air_defence: 1, multirole: 2, command: 1}
      - {name: {en: Rangers, ru: Егеря}, hex: "1206", infantry: 4, special_forces: 3}
      - {name: {en: Guard, ru: Гвардия}, hex: "1508", infantry: 9, armour: 5, artillery: 3, air_defence: 1, bombers: 1, command: 2}
      - {name: {en: 5th Army, ru: 5-я армия}, hex: "1808", turn: 3, infantry: 10, armour: 3, artillery: 2}
      - {name: {en: Reserve, ru: Резерв}, hex: "1808", turn: 7, infantry: 8, armour: 6, artillery: 2, fighters: 1, command: 1}
