name: {en: Militia company, ru: Рота ополчения}
skill: conscript
motivation: fearless
commander: officer
platoons:
  - name: {en: Town levy, ru: Городское ополчение}
    parts:
      - name: {en: Mill levy, ru: Мельничный отряд}
        skill: unknown
        teams: [{type: rifles, count: 7}, tank_hunters]
      - name: {en: Foundry levy, ru: Литейный отряд}
        skill: unknown
        teams: [{type: rifles, count: 7}, tank_hunters]
  - name: {en: Volunteers, ru: Добровольцы}
    teams: [{type: assault, count: 7}]
  - name: {en: Machine guns, ru: Пулемётный}
    attachments: true
    teams: [officer, {type: machine_gun, count: 2}]
  - name: {en: Guns, ru: Орудийный}
    teams: [{type: light_gun, count: 4}]
  - name: {en: Old tanks, ru: Старые танки}
    teams: [{type: light_tank, count: 4}]
warriors:
  - {type: assault, name: {en: Standard bearer, ru: Знаменосец}, base: small}
independents:
  - {type: marksman, count: 2}
