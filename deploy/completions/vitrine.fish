# Completion for fish. It reads the program's help, so it is never out of date.

# The rows of a table in the help: its heading, and then the command if any.
function __vitrine_table
    vitrine $argv[2..] --help 2>/dev/null | sed -n "/^$argv[1]/,/^\$/s/^  \([a-z-]*\).*  \([^ ].*\)/\1\t\2/p"
end

function __vitrine_complete
    set -l current (commandline --current-token)
    set -l words (commandline --tokenize --cut-at-cursor --current-process)
    switch $words[-1]
        case --config --grafana
            __fish_complete_path $current
        case --data
            __fish_complete_directories $current
    end
    argparse --ignore-unknown config= data= end= for= grafana=+ listen= node= prometheus= reason= url= offline try -- $words[2..] 2>/dev/null; or return
    switch "$current:$argv"
        case '-*'
            __vitrine_table Options $argv[1]
        case '*:' '*:help'
            __vitrine_table Commands
        case '*:display'
            __vitrine_table Actions display
        case '*:check' '*:backup' '*:import*' '*:init*'
            __fish_complete_path $current
    end
end

complete --command vitrine --no-files --arguments '(__vitrine_complete)'
