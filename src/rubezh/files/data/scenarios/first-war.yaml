name: {en: First war, ru: Первая война}
brief:
  en: Lemmet holds the ford at Osk and its own town behind it. Take both within eight turns.
  ru: Леммет держит брод у Оска и свой город за ним. Возьмите оба за восемь ходов.
turns: 8
map:
  rows: |
    . . f . . ~ . . h
    . . f . . ~ . f .
    t . . . . . . . .
    . . . h . ~ . t .
    . f . . . ~ . . .
    . f . . m ~ m . .
  owners: |
    1 1 1 1 . . 2 2 2
    1 1 1 1 . . 2 2 2
    1 1 1 1 . 2 2 2 2
    1 1 1 1 . . 2 2 2
    1 1 1 1 . . 2 2 2
    1 1 1 1 . . 2 2 2
  places:
    - {hex: "0103", name: {en: Dorn, ru: Дорн}, points: 1}
    - {hex: "0603", name: {en: Osk ford, ru: Оскский брод}, points: 1}
    - {hex: "0804", name: {en: Lemmet, ru: Леммет}, points: 3, fortification: 1}
sides:
  - id: red
    name: {en: Dorn, ru: Дорн}
    needs: 5
    max_armies: 4
    armies:
      - {name: {en: 1st Army, ru: 1-я армия}, hex: "0303", infantry: 8, armour: 3, artillery: 2, command: 1}
      - {name: {en: 2nd Army, ru: 2-я армия}, hex: "0304", infantry: 6, artillery: 2, special_forces: 2, engineers: 1}
  - id: blue
    name: {en: Lemmet, ru: Леммет}
    max_armies: 3
    armies:
      - {name: {en: Ford guard, ru: Стража брода}, hex: "0603", infantry: 6, artillery: 1}
      - {name: {en: Garrison, ru: Гарнизон}, hex: "0804", infantry: 10, armour: 2, artillery: 1, engineers: 1}
      - {name: {en: Militia, ru: Ополчение}, hex: "0804", turn: 7, infantry: 2}
