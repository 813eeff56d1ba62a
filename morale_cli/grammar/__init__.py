"""What a GM types, as typed requests. Every word is used or refused, in a shell and at the prompt alike."""
