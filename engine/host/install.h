/* Where the things that come with Scuff are, in a source tree or once installed. */
#ifndef SCUFF_HOST_INSTALL_H
#define SCUFF_HOST_INSTALL_H

/* Each returns a path for the caller to free, or NULL if it is not to be found. */
char *install_content_folder(void);
char *install_tool_file(const char *path); /* The path is such as "templates/report/style.css". */
char *install_module_path(const char *file_name);

#endif
