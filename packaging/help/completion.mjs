// Completion for bash, zsh and fish. Each function gives the lines of a script.

/** The options after each command, and then with none. */
const contextsOf = ({ commands, options, programOptions }) =>
  [...commands, { options, takesProgramOptions: true }].map((context) => ({
    command: context.name,
    options: [...context.options, ...(context.takesProgramOptions ? programOptions : [])],
  }));

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const spellingsOf = ({ letter, name }) => [...(letter ? [`-${letter}`] : []), `--${name}`];

export function bashCompletion(help) {
  const valueOf = ({ choices, isPath }) => choices?.join(' ') ?? (isPath ? '/' : '');
  const cases = contextsOf(help).map(({ command, options }) => {
    const names = options.map(({ name, value }) => `--${name}${value ? '=' : ''}`);
    const values = options
      .filter(({ value }) => value)
      .flatMap((option) => spellingsOf(option).map((word) => `[${word}]='${valueOf(option)}'`));
    return `    ${command ?? '*'})
        names='${names.join(' ')}'
        values=(${values.join(' ')})
        ${command ? 'first=2 ' : ''};;`;
  });
  return [
    `_rondo() {
    # values holds what each option takes: its choices, or / for a path.
    local -A values
    local names first=1 option='' word=\${COMP_WORDS[COMP_CWORD]} i
    case \${COMP_WORDS[1]} in`,
    ...cases,
    `    esac
    COMPREPLY=()
    # bash parts --name=value into three words. After FILE, all is the program's.
    for ((i = first; i < COMP_CWORD; i++)); do
        if [[ $option ]]; then
            [[ \${COMP_WORDS[i]} == = ]] || option=
        elif [[ \${COMP_WORDS[i]} != -?* ]]; then
            return
        elif [[ \${values[\${COMP_WORDS[i]}]+set} ]]; then
            option=\${COMP_WORDS[i]}
        fi
    done
    if [[ $option ]]; then
        [[ \${values[$option]} == / ]] && return
        compopt +o default 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -W "\${values[$option]}" -- "\${word#=}")
    elif [[ $word == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$names" -- "$word")
        [[ \${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null
    else
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(
            ((COMP_CWORD > 1)) || compgen -W '${help.commands.map(({ name }) => name).join(' ')}' -- "$word"
            [[ $word == */* ]] || (cd node_modules/.bin 2>/dev/null && compgen -f -- "$word")
            compgen -f -- "$word"
        )
    fi
    return 0
}
complete -o default -F _rondo rondo`,
  ];
}

export function zshCompletion(help) {
  const specsOf = (option) => {
    const { value, choices, isPath, text } = option;
    const action = choices ? `(${choices.join(' ')})` : isPath ? '_files' : ' ';
    const rest = `[${text.replace(/[[\]:]/g, '\\$&')}]${value ? `:${value}:${action}` : ''}`;
    const joint = (word) => (value && word.startsWith('--') ? '=' : '');
    return spellingsOf(option).map((word) => quoted(`*${word}${joint(word)}${rest}`));
  };
  const cases = contextsOf(help).map(({ command, options }) => {
    const operands = `'(-)1:file:->first' '(-)*::argument:_files'`;
    const skip = command ? 'shift words; ((CURRENT--))\n  ' : '';
    const specs = [...options.flatMap(specsOf), operands].join(' \\\n    ');
    return `${command ?? '*'})\n  ${skip}_arguments -S \\\n    ${specs} && ret=0\n  ;;`;
  });
  const commands = help.commands.map(({ name, summary }) => quoted(`${name}:${summary}`));
  return [
    '#compdef rondo',
    'local context state state_descr line ret=1',
    'local -A opt_args',
    `local -a commands=(\n  ${commands.join('\n  ')}\n)`,
    'case ${${words[1,CURRENT-1]}[2]} in',
    ...cases,
    'esac',
    'if [[ $state == first ]]; then',
    '  ((CURRENT == 2)) && [[ $words[1] == *rondo ]] && _describe command commands && ret=0',
    '  compadd -- node_modules/.bin/*(N:t) && ret=0',
    '  _files && ret=0',
    'fi',
    'return ret',
  ];
}

export function fishCompletion(help) {
  const names = help.commands.map(({ name }) => name).join(' ');
  const plain = help.commands.flatMap((row) => (row.takesProgramOptions ? [] : row.name)).join(' ');
  const lineOf = (condition, { letter, name, value, choices, isPath, text }) => {
    const takes = choices ? `-x -a '${choices.join(' ')}'` : isPath ? '-r' : value && '-x';
    const parts = [`-n '${condition}'`, letter && `-s ${letter}`, `-l ${name}`, takes];
    return `complete -c rondo ${parts.filter(Boolean).join(' ')} -d ${quoted(text)}`;
  };
  return [
    'function __rondo_command_is',
    '    set -l words (commandline -opc)',
    '    contains -- "$words[2]" $argv',
    'end',
    `complete -c rondo -a '(command ls node_modules/.bin 2>/dev/null)' -d 'installed command'`,
    ...help.commands.flatMap(({ name, summary, options }) => [
      `complete -c rondo -n 'test (count (commandline -opc)) = 1' -a ${name} -d ${quoted(summary)}`,
      ...options.map((option) => lineOf(`__rondo_command_is ${name}`, option)),
    ]),
    ...help.options.map((option) => lineOf(`not __rondo_command_is ${names}`, option)),
    ...help.programOptions.map((option) => lineOf(`not __rondo_command_is ${plain}`, option)),
  ];
}
