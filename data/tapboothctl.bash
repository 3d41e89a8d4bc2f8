# Completion for tapboothctl. Commands and their arguments come from --help, so they stay in step.
# shellcheck shell=bash

_tapboothctl() {
	local current=${COMP_WORDS[COMP_CWORD]} program=${COMP_WORDS[0]} words=() socket=() i
	for ((i = 1; i < COMP_CWORD; i++)); do
		case ${COMP_WORDS[i]} in
		-s | --socket) socket=(--socket "${COMP_WORDS[++i]}") ;;
		--speed) ((++i)) ;;
		-*) ;;
		*) words+=("${COMP_WORDS[i]}") ;;
		esac
	done

	local help commands usage=() choices
	help=$("$program" --help 2>/dev/null)
	commands=$(sed -En 's/^  ([a-z][a-z-]*) .*/\1/p' <<<"$help")
	read -ra usage < <(grep -m1 -F "  ${words[0]:-} " <<<"$help" | sed -E 's/^  //; s/  .*//')
	local argument=${usage[${#words[@]}]:-}

	if ((i > COMP_CWORD)); then # the value of an option
		compopt -o default 2>/dev/null
	elif [[ $current == -* ]]; then
		choices=$(grep -oE -- '--[a-z]+' <<<"$help")
	elif ((${#words[@]} == 0)) || [[ $argument == *COMMAND* ]]; then
		choices=$commands
	elif [[ ${words[0]} == subscribe ]]; then
		choices='touch gesture pointer key focus game keystroke tablet'
	elif [[ ${words[0]} == gauge ]]; then
		choices='volume brightness battery charging show'
	elif [[ ${words[0]} == touch ]]; then
		choices='after down move up cancel'
	elif [[ ${words[0]} == pen ]]; then
		choices='after away tip eraser button1 button2'
	elif [[ $argument == *KEY* ]]; then
		# Only plain keys: compgen would expand what a section's name may hold.
		choices=$("$program" "${socket[@]}" --pretty get 2>/dev/null |
			sed -En 's/^([A-Za-z0-9_.-]+) =.*/\1/p')
	elif [[ ${usage[*]} == *FILE* ]]; then
		compopt -o default 2>/dev/null
	elif [[ $argument == *[a-z]* ]]; then
		choices=${argument//[][|]/ }
	fi
	mapfile -t COMPREPLY < <(compgen -W "${choices:-}" -- "$current")
}

complete -F _tapboothctl tapboothctl
