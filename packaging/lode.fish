# Completion for lode in fish. The program knows its own options: see `lode --complete`.

function __lode_complete
    set -l typed (commandline --current-token --cut-at-cursor)
    set -l reply (lode --complete (commandline --current-process --cut-at-cursor --tokenize)[2..] "$typed" 2>/dev/null)
    switch "$reply[1]"
        case files
            __fish_complete_path "$typed"
        case folders
            __fish_complete_directories "$typed"
        case words
            string join \n -- $reply[2..]
    end
end

complete --command lode --no-files --arguments '(__lode_complete)'
