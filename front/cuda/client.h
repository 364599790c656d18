// One process of a program, as wsim serves it.
#ifndef FRONT_CUDA_CLIENT_H
#define FRONT_CUDA_CLIENT_H

#include "driver/live/driver.h"

typedef struct Client Client;

// Takes the socket over, and greets the process.
Client *client_create(Driver *driver, const Config *config, const Observation *observation, int socket);
void client_destroy(Client *client);
int client_socket(const Client *client);
// Answers one call. False when the process has gone.
bool client_serve(Client *client);

#endif
