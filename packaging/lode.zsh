#compdef lode
# Completion for lode in zsh. The program knows its own options: see `lode --complete`.

local -a answer=("${(@f)$(lode --complete "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2> /dev/null)}")
case $answer[1] in
  files) _files ;;
  folders) _files -/ ;;
  words)
    local -a offers=(${${answer[2,-1]/$'\t'/:}%:})
    _describe lode offers
    ;;
esac
