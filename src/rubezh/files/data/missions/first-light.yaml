name: {en: First light, ru: На рассвете}
brief:
  en: >-
    Forward patrols meet at dawn, while half of each company is still on the road. Each side picks
    one place in the enemy's lines to take, and both want the bridge between them.
  ru: >-
    Передовые отряды сталкиваются на рассвете, пока половина каждой роты ещё на марше. Каждая
    сторона выбирает цель в тылу противника, и обеим нужен мост между ними.
turns: 8
moves_first: blue
objectives:
  - {name: {en: Bridge, ru: Мост}, at: [36, 24], holder: blue}
  - {name: {en: Depot, ru: Склад}, placed_by: red, holder: blue, within: [[12, 36], [60, 36], [60, 43], [12, 43]]}
  - {name: {en: Camp, ru: Лагерь}, placed_by: blue, holder: red, within: [[12, 5], [60, 5], [60, 12], [12, 12]]}
red:
  company: tank
  needs: 3
  reserves: delayed
  zone: [[0, 0], [72, 0], [72, 9], [0, 9]]
  edge: [[0, 0], [72, 0]]
blue:
  company: rifle
  needs: 3
  reserves: delayed
  zone: [[0, 30], [72, 30], [72, 48], [0, 48]]
  edge: [[0, 48], [72, 48]]
terrain:
  - {kind: impassable, outline: [[27, 24], [25, 25.5], [21, 26], [17, 25.5], [15.5, 24], [16.5, 22.5], [21, 22], [25, 22.5]]}
  - {kind: woods, outline: [[14.5, 17], [12, 19.5], [9, 20.5], [6, 19.5], [3.5, 17], [5.5, 14], [9, 13.5], [12.5, 14.5]]}
  - {kind: woods, outline: [[47.5, 14], [47, 16], [43.5, 17.5], [40, 18], [37.5, 16.5], [38.5, 13.5], [42, 12], [46, 11.5]]}
  - {kind: building, outline: [[26.5, 14], [31.5, 14], [31.5, 18], [26.5, 18]]}
  - {kind: rough, outline: [[64, 19.5], [62.5, 21], [59, 21], [55.5, 19], [55.5, 16.5], [57, 14.5], [61, 15], [64.5, 17]]}
  - {kind: impassable, outline: [[45, 24], [47, 22.5], [51, 22], [55, 22.5], [56.5, 24], [55.5, 25.5], [51, 26], [47, 25.5]]}
  - {kind: woods, outline: [[57.5, 31], [60, 28.5], [63, 27.5], [66, 28.5], [68.5, 31], [66.5, 34], [63, 34.5], [59.5, 33.5]]}
  - {kind: woods, outline: [[24.5, 34], [25, 32], [28.5, 30.5], [32, 30], [34.5, 31.5], [33.5, 34.5], [30, 36], [26, 36.5]]}
  - {kind: building, outline: [[45.5, 34], [40.5, 34], [40.5, 30], [45.5, 30]]}
  - {kind: rough, outline: [[8, 28.5], [9.5, 27], [13, 27], [16.5, 29], [16.5, 31.5], [15, 33.5], [11, 33], [7.5, 31]]}
