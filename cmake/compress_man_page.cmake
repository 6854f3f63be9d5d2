# Debian keeps man pages compressed. CPack runs this on the files that it has staged.
file(GLOB_RECURSE pages ${CPACK_TEMPORARY_DIRECTORY}/lambent.1)
execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)
