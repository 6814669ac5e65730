# Completion for lode in bash. The program knows its own options: see `lode --complete`.
# shellcheck shell=bash

_lode() {
  local reply
  mapfile -t reply < <(lode --complete "${COMP_WORDS[@]:1:COMP_CWORD-1}" "$2" 2> /dev/null)
  case ${reply[0]-} in
    files) compopt -o default ;;
    folders) compopt -o dirnames ;;
  esac
  reply=("${reply[@]:1}")
  COMPREPLY=("${reply[@]%%$'\t'*}")
}

complete -F _lode lode
