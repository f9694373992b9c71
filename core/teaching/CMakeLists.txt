waydown_library(teaching PUBLIC waydown_proof PRIVATE ZLIB::ZLIB $<IF:$<BOOL:${WIN32}>,crypt32,OpenSSL::Crypto>)
