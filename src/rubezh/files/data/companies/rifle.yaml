name: {en: Rifle company, ru: Стрелковая рота}
commander: officer
second_in_command: officer
support:
  - {type: tank_hunters, count: 2}
platoons:
  - name: {en: 1st rifles, ru: 1-й стрелковый}
    teams: [{type: rifles, count: 6}]
  - name: {en: 2nd rifles, ru: 2-й стрелковый}
    teams: [{type: rifles, count: 6}]
  - name: {en: Machine guns, ru: Пулемётный}
    attachments: true
    teams: [officer, {type: machine_gun, count: 3}]
  - name: {en: Guns, ru: Орудийный}
    teams: [{type: light_gun, count: 3}, {type: lorry, count: 2}]
  - name: {en: Tanks, ru: Танковый}
    teams: [{type: medium_tank, count: 3}]
  - name: {en: Lorries, ru: Автомобильный}
    teams: [{type: lorry, count: 2}]
independents: [marksman]
