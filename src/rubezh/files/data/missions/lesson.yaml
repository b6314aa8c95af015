name: {en: First lesson, ru: Первый урок}
brief:
  en: >-
    Red has four turns to take the mill from a small picket, so set off at once. Bring a team close
    to it, drive every enemy away from it, and it is yours as your next turn starts.
  ru: >-
    У красных четыре хода, чтобы отбить мельницу у небольшой заставы, так что выступайте сразу.
    Подведите к мельнице отделение, отгоните от неё противника, и в начале вашего следующего хода
    она станет вашей.
table: [48, 36]
turns: 4
deployed: true
deploys_first: blue
at_limit: blue
objectives:
  - {name: {en: Mill, ru: Мельница}, at: [24, 28], holder: blue}
red: {company: vanguard, needs: 1, zone: [[0, 0], [48, 0], [48, 8], [0, 8]]}
blue: {company: picket, zone: [[0, 24], [48, 24], [48, 36], [0, 36]]}
terrain:
  - {kind: woods, outline: [[15.5, 18.5], [13, 20.5], [9, 20.5], [5.5, 18.5], [5, 15.5], [7, 13.5], [11, 13], [15, 15.5]]}
  - {kind: building, outline: [[26, 30], [32, 30], [32, 33], [26, 33]]}
  - {kind: rough, outline: [[42, 14], [40.5, 16.5], [37.5, 18], [34, 17.5], [32.5, 16], [33.5, 13.5], [36.5, 12.5], [40.5, 12]]}
  - {kind: woods, outline: [[46.5, 30], [45, 32.5], [42, 33], [39.5, 32], [38.5, 30], [39, 28], [42, 27], [45, 27.5]]}
