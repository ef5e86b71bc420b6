import type { Words } from './english';

const atLine = (line: number | null) => (line ? `${line} 行目で` : '');

export const japanese: Words = {
  code: 'ja',
  playground: 'プレイグラウンド',
  otherLanguage: 'English',
  theme: 'ライト／ダーク',
  close: '閉じる',

  ownCode: '自分のコード',
  editor: 'コード',
  syntax: '種類',
  syntaxes: {
    script: 'スクリプト',
    module: 'ES モジュール',
    typescript: 'TypeScript',
    html: 'HTML ページ',
  },
  loop: 'ループ',
  loops: { node: 'Node', node10: 'Node 10', browser: 'ブラウザー' },
  clicks: 'クリックする要素',
  click: (number) => `クリック ${number} のセレクター`,
  removeClick: (number) => `クリック ${number} を削除`,
  addClick: '+ クリック',
  selector: 'CSS セレクター',
  skipWaits: { label: '待ち時間を省く', hint: 'タイマーの順序はそのままに、待たずに進めます' },

  save: '保存',
  unsaved: '未保存',
  conflict: (name) => `編集中にディスク上の ${name} が変更されたため、保存しませんでした。`,
  overwrite: '自分の内容で上書き',
  loadFromDisk: 'ディスクから読み込む',

  lessons: 'レッスン',
  lessonsKeepWork: '実行して書き換えられる短いプログラムです。自分のコードはそのまま残ります。',
  lessonNumber: (number, count) => `レッスン ${number} / ${count}`,
  previous: '前のレッスン',
  next: '次のレッスン',
  edited: '編集済み',
  reset: 'リセット',
  resetHint: 'レッスンのコードに戻します。「元に戻す」で取り消せます',
  withheld: '解説は予想のあとに表示されます。',

  welcome: 'イベントループの動きを見てみよう',
  howToRun: (key) => `コードを自由に書き換えて、「実行」か ${key} を押してください。`,
  startLessons: 'はじめての方はレッスンから',
  tools: { view: '実行', compare: '比較', explore: '探索' },
  toolHints: {
    view: '実際の実行を記録し、スタックとキューを一歩ずつ追います。',
    compare: 'Node、Node 10、ブラウザーで実行し、違いが出る場所を示します。',
    explore: '起こりうる別の順序を試し、失敗する順序を探します。',
  },
  noComparingPages: 'HTML ページはブラウザーのループでのみ動きます',
  working: { view: '実行中…', compare: '各ループで実行中…', explore: '順序を探索中…' },
  stop: '中止',

  player: 'プレーヤー',
  wayBack: 'Esc でコードへ',
  output: '出力',
  report: 'レポート（英語）',
  stale: '実行後に変更あり',
  saveRun: '実行を保存',
  saveRunHint: 'サーバーなしでこの実行を再生できる HTML ページです',
  hideEditor: 'エディターを隠す',
  showEditor: 'エディターを表示',

  guessFirst: { label: '先に予想する', hint: '実行を見る前に出力を予想します' },
  question: '何が出力されるでしょう？',
  howToGuess: '出力される順に、1 行ずつ書いてください。',
  yourGuess: 'あなたの予想',
  check: '実行して答え合わせ',
  guessedRight: '正解です。すべての行が一致しました。',
  guessParts: (line, guessed, printed) =>
    `${line} 行目で予想と分かれました。` +
    (guessed === undefined ? '予想はここで終わりですが、' : `予想は「${guessed}」ですが、`) +
    (printed === undefined ? '出力はもうありませんでした。' : `出力は「${printed}」でした。`),

  finished: (status) => (status ? `終了コード ${status} で終了しました` : '終了しました'),
  errors: {
    'syntax-error': (line) => `${atLine(line)}構文エラー`,
    threw: (line) => `${atLine(line)}未捕捉のエラー`,
  },
  stoppedAfter: (seconds) => `${seconds} 秒で停止しました。`,
  judgedAtCut: 'その前に記録が上限に達したため、これは記録できた範囲での説明です。',
  endless: {
    loop: {
      title: 'このコードから処理が戻りませんでした',
      text: 'イベントループはスタックが空のときにしか進まないため、タイマーにも Promise にもクリックにも順番が回りません。条件が真のままのループを探してください。',
    },
    microtasks: {
      title: 'マイクロタスクが尽きませんでした',
      text: 'ループはマイクロタスクのキューが空になるまで進めませんが、マイクロタスクが次々に追加されました。続きを `setTimeout` で予約すると、ほかの処理にも順番が回ります。',
    },
    ticks: {
      title: 'nextTick が尽きませんでした',
      text: 'ループは `nextTick` のキューが空になるまで進めませんが、コールバックが次々に追加されました。続きを `setImmediate` で予約すると、ほかの処理にも順番が回ります。',
    },
    alive: {
      title: 'ループを生かし続けるものがあります',
      text: 'タイマーやサーバーなど、コールバックを呼びうるものが残っている間、プログラムは終わりません。解除するか閉じてください。長いタイマーには「待ち時間を省く」が使えます。',
    },
  },
  tooMuchOutput: (kilobytes) => ({
    title: '出力が多すぎます',
    text: `出力が ${kilobytes} KB を超えたため停止しました。出力し続けるループを探してください。`,
  }),
  same: { title: 'どのループでも同じです', text: 'すべてのループで同じ出力になりました。' },
  differ: { title: 'ループによって違います', text: 'プレーヤーで最初の違いに移動できます。' },
  explored: {
    race: {
      title: '失敗する順序が見つかりました',
      text: 'プレーヤーに、通常の順序と失敗する順序を並べています。',
    },
    'none-found': {
      title: '試した順序では失敗しませんでした',
      text: '調べた範囲はレポートにあります。結果を確かめるには、誤りのときにエラーを投げてください。',
    },
    'fails-by-default': {
      title: '通常の順序でも失敗します',
      text: 'そのため競合は探していません。「実行」で失敗の理由を確かめてください。',
    },
    'does-not-repeat': {
      title: '同じ動きを再現できません',
      text: '同じ順序でも動きが変わりました。イベントの順序以外のものが影響しています。',
    },
  },
  failed: 'rondo は実行を完了できませんでした',

  notKept:
    'このブラウザーに作業を保存できません。再読み込みすると失われるので、コピーしておいてください。',
  retry: '再接続',
  troubles: {
    gone: () =>
      'サーバーが停止したため、実行も保存もできません。コードはここに残っています。コピーしてから「rondo play」を起動し直してください。',
    forbidden: () =>
      'このアドレスは古くなっています。「rondo play」が最後に表示したものを開いてください。',
    'not-found': () => 'その実行はもうサーバーにありません。もう一度実行してください。',
    'too-large': () => 'コードが大きすぎて、プレイグラウンドでは扱えません。',
    busy: () => '実行中のものが多すぎます。少し待ってからお試しください。',
    'bad-request': (message) => `サーバーに拒否されました: ${message}`,
    'changed-on-disk': (message) => `保存しませんでした: ${message}`,
    failed: (message) => `サーバーでエラーが起きました: ${message}`,
  },
};
